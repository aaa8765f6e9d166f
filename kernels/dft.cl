// The stages of a DFT of RADIX values that belong to one prime, in Stockham's self-sorting order.
// All indices are constants once unrolled, so the reordering costs nothing.
//
//   PRIME     the length of each small DFT
//   DONE      the product of the primes of all earlier stages
//   N_STAGES  how often PRIME divides RADIX
//   ROOTS     cosine and sine of -2 pi k / RADIX, for each k in turn

__constant Real NAMED(roots)[RADIX][2] = {ROOTS};

INLINE Value NAMED(rotate)(Value a, uint k) {
  if (k == 0) return a;
  if (4 * k == RADIX) return times_minus_i(a);
  return multiply(a, value(NAMED(roots)[k][0], NAMED(roots)[k][1]));
}

INLINE void NAMED(small_dft)(Value* x) {
#if PRIME == 2
  const Value sum = add(x[0], x[1]);
  x[1] = subtract(x[0], x[1]);
  x[0] = sum;
#else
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
      __constant Real* root = NAMED(roots)[k * q % PRIME * (RADIX / PRIME)];
      if (q > 1) even = add_scaled(even, sums[q], root[0]);
      odd = q == 1 ? scaled(differences[q], root[1]) : add_scaled(odd, differences[q], root[1]);
    }
    x[k] = subtract(even, odd);
    x[PRIME - k] = add(even, odd);
  }
#endif
}

INLINE void STEP(Value* v, Share share) {
  EACH_BUTTERFLY (first) {
    uint done = DONE;
    UNROLL
    for (uint stage = 0; stage < N_STAGES; ++stage, done *= PRIME) {
      Value sorted[RADIX];
      UNROLL
      for (uint g = 0; g < RADIX / PRIME; ++g) {
        const uint k = g % done;
        Value x[PRIME];
        UNROLL
        for (uint q = 0; q < PRIME; ++q) {
          x[q] = NAMED(rotate)(v[first + g + q * (RADIX / PRIME)], q * k * (RADIX / PRIME / done));
        }
        NAMED(small_dft)(x);
        UNROLL
        for (uint q = 0; q < PRIME; ++q) sorted[(g - k) * PRIME + k + q * done] = x[q];
      }
      UNROLL
      for (uint j = 0; j < RADIX; ++j) v[first + j] = sorted[j];
    }
  }
}
