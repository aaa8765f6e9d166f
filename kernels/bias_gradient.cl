// Adds the gradient of each output, over its lanes, to that of its bias.
//
//   SUMS   layout: where the value's sum is, counted from FIRST_SUM
//   PARTS  1 for a real layer, 2 for a complex one

#define EACH_PART(i, part) \
  EACH_VALUE (i) UNROLL    \
  for (uint part = 0; part < PARTS; ++part)

INLINE __global Real* NAMED(stored)(Share share, uint i, uint part) {
  const Point at = point(share, i, 0);
  return share.tile->sums + FIRST_SUM + EVALUATE(SUMS) + part;
}

#if KEEPS
#define SUM(i, part) share.tile->kept_bias_sums[(share.first * RADIX + i) * PARTS + part]
#else
#define SUM(i, part) *NAMED(stored)(share, i, part)
#endif

INLINE void NAMED(open)(Value* v, Share share) {
  EACH_PART (i, part) SUM(i, part) = 0;
}

INLINE void STEP(Value* v, Share share) {
  EACH_PART (i, part) {
    SUM(i, part) += add_outer_parts((VECTOR(4))(0), *part_of(&v[i], part), 0, 1, 0).x;
  }
}

INLINE void NAMED(close)(Value* v, Share share) {
  EACH_PART (i, part) *NAMED(stored)(share, i, part) = SUM(i, part);
}
