// Scales the real and the imaginary parts by run-time factors. Conjugating before and after a
// forward FFT inverts it, so one kernel serves both directions and every normalisation.
//
//   SLOT  which of the pass's scales

INLINE void STEP(Value* v, Share share) {
  const Real* scale = share.tile->parameters->scales[SLOT];
  EACH_BUTTERFLY (first) {
    UNROLL
    for (uint j = 0; j < RADIX; ++j) {
      if (SLOT != 0) v[first + j].re *= scale[0];
      v[first + j].im *= scale[1];
    }
  }
}
