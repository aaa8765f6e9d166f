// Turns bins k and n - k of the FFT of n packed pairs into twice the same bins of the real data's
// FFT. Applied to conjugates it goes the other way. Follows roots.cl.
//
//   AT  layout: k

INLINE void STEP(Value* v, Share share) {
  EACH_BUTTERFLY (first) {
    const Point at = point(share, first, 0);
    const Value root = NAMED(root)(share.tile, 0, EVALUATE(AT));
    const Value mirrored = conjugate(v[first + 1]);
    const Value evens = add(v[first], mirrored);
    const Value odds = multiply(times_minus_i(subtract(v[first], mirrored)), root);
    v[first] = add(evens, odds);
    v[first + 1] = conjugate(subtract(evens, odds));
  }
}
