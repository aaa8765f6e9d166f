// As mix.cl, where value j of the butterfly has yet to be multiplied by the j-th power of its root.
// Each stage then needs just one power, and each mix six multiply-adds. Follows roots.cl.
//
//   FREQUENCY  as in twiddle.cl. The table has a row for each stage: powers LENGTH / 2 down to 1.

INLINE void NAMED(mix)(Value* x, uint k, uint stage, Point at) {
  const bool is_turned = 4 * k >= LENGTH && k > 0;
  const Value power = NAMED(root)(at.tile, stage, EVALUATE(FREQUENCY));
  const Value root = NAMED(rotate)(power, is_turned ? k - LENGTH / 4 : k);
  const Value a = x[0];
  x[0] = add_product(a, is_turned ? times_minus_i(x[1]) : x[1], root);
  x[1] = value(a.re * 2 - x[0].re, a.im * 2 - x[0].im);
}
