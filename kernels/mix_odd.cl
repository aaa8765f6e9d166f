// Mixes an odd prime of values for dft.cl: the DFT of root(q * step) x[q]. Follows unity.cl.

INLINE void NAMED(mix)(Value* x, uint step, uint stage, Point at) {
  UNROLL
  for (uint q = 1; q < PRIME; ++q) x[q] = NAMED(rotate)(x[q], q * step);

  // Inputs q and PRIME - q meet equal cosines and opposite sines, which halves the products.
  const Value first = x[0];
  Value sums[PRIME / 2 + 1], differences[PRIME / 2 + 1];
  UNROLL
  for (uint q = 1; q <= PRIME / 2; ++q) {
    sums[q] = add(x[q], x[PRIME - q]);
    differences[q] = times_minus_i(subtract(x[q], x[PRIME - q]));
    x[0] = add(x[0], sums[q]);
  }
  // Each output's cosines add up to -1/2, so the first sum can be taken out of them all. It costs
  // no more, and a constant's other bins come out exactly zero.
  const Value common = add_scaled(first, sums[1], (Real)-0.5F);
  UNROLL
  for (uint q = 2; q <= PRIME / 2; ++q) sums[q] = subtract(sums[q], sums[1]);
  UNROLL
  for (uint k = 1; k <= PRIME / 2; ++k) {
    Value even = common, odd;
    UNROLL
    for (uint q = 1; q <= PRIME / 2; ++q) {
      __constant Real* root = NAMED(unity)[k * q % PRIME * (LENGTH / PRIME)];
      if (q > 1) even = add_scaled(even, sums[q], root[0]);
      odd = q == 1 ? scaled(differences[q], root[1]) : add_scaled(odd, differences[q], root[1]);
    }
    x[k] = subtract(even, odd);
    x[PRIME - k] = add(even, odd);
  }
}
