// The part of a DFT of RADIX values that belongs to one prime: DFTs of LENGTH values, each in
// Stockham's self-sorting stages. Parts of coprime lengths need no roots between them (Good and
// Thomas). All indices are constants once unrolled, so no reordering costs anything.
// Follows mix.cl, mix_twiddled.cl or mix_odd.cl.
//
//   PRIME     the values in one mix
//   N_STAGES  how often PRIME divides RADIX
//   LENGTH    PRIME to that power

INLINE void NAMED(line)(Value* line, Point at) {
  uint done = 1;
  UNROLL
  for (uint stage = 0; stage < N_STAGES; ++stage, done *= PRIME) {
    Value sorted[LENGTH];
    UNROLL
    for (uint g = 0; g < LENGTH / PRIME; ++g) {
      const uint k = g % done;
      Value x[PRIME];
      UNROLL
      for (uint q = 0; q < PRIME; ++q) x[q] = line[g + q * (LENGTH / PRIME)];
      NAMED(mix)(x, k * (LENGTH / PRIME / done), stage, at);
      UNROLL
      for (uint q = 0; q < PRIME; ++q) sorted[(g - k) * PRIME + k + q * done] = x[q];
    }
    UNROLL
    for (uint j = 0; j < LENGTH; ++j) line[j] = sorted[j];
  }
}

INLINE void STEP(Value* v, Share share) {
  const uint lines = RADIX / LENGTH;
  EACH_BUTTERFLY (first) {
    UNROLL
    for (uint start = 0; start < RADIX; start += LENGTH) {
      Value line[LENGTH];
      UNROLL
      for (uint j = 0; j < LENGTH; ++j) line[j] = v[first + (start + j * lines) % RADIX];
      NAMED(line)(line, point(share, first, 0));
      UNROLL
      for (uint j = 0; j < LENGTH; ++j)
        v[first + (start + j * lines) % RADIX] = line[j * lines % LENGTH];
    }
  }
}
