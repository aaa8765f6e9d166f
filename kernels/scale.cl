// Scales the real and the imaginary parts by run-time factors. Conjugating before and after a
// forward FFT inverts it, so one kernel serves both directions and every normalisation.
//
//   SLOT  0 at the load, where only the sign of the imaginary part changes; 1 at the store

INLINE void STEP(Value* v, Share share) {
  const Real* scale = share.tile->parameters->scales[SLOT];
  EACH_VALUE (i) v[i] = value(SLOT == 0 ? v[i].re : v[i].re * scale[0], v[i].im * scale[1]);
}
