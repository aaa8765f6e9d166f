// Conjugates each value. The compiler folds the signs into the arithmetic on either side.

INLINE void STEP(Value* v, Share share) {
  EACH_VALUE (i) v[i] = conjugate(v[i]);
}
