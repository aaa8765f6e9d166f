// Adds a layer's bias.
//
//   OUTPUT     layout: the value's position in the output row
//   N_OUTPUTS  values beyond it are discarded later, and have no bias
//   PARTS      1 for a real layer, 2 for a complex one

INLINE void STEP(Value* v, Share share) {
  EACH_VALUE (i) {
    const Point at = point(share, i, 0);
    const Index output = min(EVALUATE(OUTPUT), (Index)(N_OUTPUTS - 1));
    __global const Real* bias = share.tile->bias + output * PARTS;
    v[i] = add(v[i], value(bias[0], PARTS == 2 ? bias[1] : 0));
  }
}
