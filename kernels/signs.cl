// Changes the sign of some values. One word of the table serves 32 values of a butterfly.
//
//   AT    layout: the value's position
//   LIST  where the words start. Bit j of word p is for the j-th value from the one at position p.

INLINE void STEP(Value* v, Share share) {
  EACH_VALUE (i) {
    const uint bit = i % RADIX % 32;
    const Point at = point(share, i - bit, 0);
    const uint word = ((TABLE_SPACE const uint*)share.tile->table)[LIST + EVALUATE(AT)];
    v[i].re = word >> bit & 1 ? -v[i].re : v[i].re;
  }
}
