// Stages that mix values in pairs, one stage for each bit of the radix: by sum and difference for
// a Hadamard transform, or by a learned 2x2 matrix.
//
//   N_STAGES      log2(RADIX)
//   INCREASING    the first stage pairs neighbours; otherwise the last one does
//   LEARNED       0 for Hadamard; else the scalars in a matrix entry, 1 or 2
//   MATRICES      layout: the butterfly's first matrix, counted from FIRST_MATRIX
//   PAIR_STRIDE   matrices from one pair of a butterfly to the next
//   STAGE_STRIDE  matrices from one stage to the next

INLINE void NAMED(mix)(Value* low, uint distance, const Tile* tile, Point at, Index matrix) {
  Value* high = low + distance;
  const Value a = *low, b = *high;
  __global const VECTOR(4)* t =
      (__global const VECTOR(4)*)tile->weights + LEARNED * EVALUATE(MATRICES) + LEARNED * matrix;
#if LEARNED == 0
  *low = add(a, b);
  *high = subtract(a, b);
#elif LEARNED == 1
  const VECTOR(4) entries = *t;
  *low = add_scaled(scaled(a, entries.x), b, entries.y);
  *high = add_scaled(scaled(a, entries.z), b, entries.w);
#else
  const VECTOR(4) top = t[0], bottom = t[1];
  *low = add_product(multiply(a, broadcast(top.lo)), b, broadcast(top.hi));
  *high = add_product(multiply(a, broadcast(bottom.lo)), b, broadcast(bottom.hi));
#endif
}

INLINE void STEP(Value* v, Share share) {
  UNROLL
  for (uint stage = 0; stage < N_STAGES; ++stage) {
    const uint distance = 1u << (INCREASING ? stage : N_STAGES - 1 - stage);
    UNROLL
    for (uint pair = 0; pair < RADIX / 2; ++pair) {
      const uint low = pair / distance * 2 * distance + pair % distance;
      const Index matrix = FIRST_MATRIX + (Index)stage * STAGE_STRIDE + (Index)pair * PAIR_STRIDE;
      EACH_BUTTERFLY (first) {
        NAMED(mix)(&v[first + low], distance, share.tile, point(share, first, 0), matrix);
      }
    }
  }
}
