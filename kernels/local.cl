// Moves a work-item's values between its registers and local memory. Follows address.cl.
//
//   LOADS  the direction
//   PARTS  1 for real values, 2 for complex
//   START  where the array begins

INLINE void STEP(Value* v, Share share) {
  EACH_BUTTERFLY(first) {
    UNROLL
    for (uint j = 0; j < RADIX; ++j) {
      const Point at = point(share, first + j, 0);
      __local Lanes* slot = ADDRESS(share.tile->exchange + START, at);
#if LOADS
      v[first + j] = !NAMED(is_inside)(at) ? value(0, 0)
                     : PARTS == 2          ? *(__local Value*)slot
                                           : value(*slot, 0);
#else
      if (!NAMED(is_inside)(at)) continue;
      if (PARTS == 2) {
        *(__local Value*)slot = v[first + j];
      } else {
        *slot = v[first + j].re;
      }
#endif
    }
  }
}
