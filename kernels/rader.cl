// Rader's convolution leaves out element 0, which waits in local memory. Here it meets the sum of
// the others, in bin 0: it takes that sum, and adds itself to every output.
//
//   AT      layout: the butterfly's first bin
//   OFFSET  layout: where its element 0 is
//   START   where that array begins
//   SHARE   one over the length of the convolution

INLINE void STEP(Value* v, Share share) {
  EACH_BUTTERFLY (first) {
    const Point at = point(share, first, 0);
    if (EVALUATE(AT) != 0) continue;
    __local Value* slot = (__local Value*)(share.tile->exchange + START + EVALUATE(OFFSET));
    const Value waiting = *slot;
    *slot = add(waiting, v[first]);
    v[first] = add_scaled(waiting, v[first], -SHARE);
  }
}
