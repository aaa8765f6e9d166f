// Multiplies each value by the filter's bin that was loaded beside it.

INLINE void STEP(Value* v, Share share) {
  EACH_VALUE (i) v[i] = multiply(v[i], OPERANDS(v)[i]);
}
