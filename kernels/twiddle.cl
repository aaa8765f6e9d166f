// Multiplies value j of each butterfly by the j-th power of its root. Follows roots.cl.
//
//   FREQUENCY   layout: the butterfly's k, made of the digits that are already transformed
//   POWER_STEP  the table has the powers below this and its multiples; a product gives the others

INLINE void STEP(Value* v, Share share) {
  EACH_BUTTERFLY (first) {
    const Point at = point(share, first, 0);
    const uint k = EVALUATE(FREQUENCY);
    Value powers[RADIX];
    UNROLL
    for (uint j = 1; j < RADIX; ++j) {
      const uint low = j % POWER_STEP, high = j / POWER_STEP;
      powers[j] = high == 0  ? NAMED(root)(share.tile, low - 1, k)
                  : low == 0 ? NAMED(root)(share.tile, POWER_STEP - 2 + high, k)
                             : multiply(powers[low], powers[j - low]);
      v[first + j] = multiply(v[first + j], powers[j]);
    }
  }
}
