// Multiplies each value by an entry of a table: a chirp, a spectrum or a shift. Follows roots.cl.
//
//   AT    layout: the value's index
//   LAST  values past this index are padding, and take its entry

INLINE void STEP(Value* v, Share share) {
  EACH_VALUE (i) {
    const Point at = point(share, i, 0);
    const uint index = EVALUATE(AT);
    v[i] = multiply(v[i], NAMED(root)(share.tile, 0, index < LAST ? index : LAST));
  }
}
