// Moves a work-item's values between its registers and local memory. Follows address.cl.
//
//   LOADS     the direction
//   PARTS     1 for real values, 2 for complex
//   START     where the array begins
//   N_PLANES  a GPU moves 16 bytes at a time, and wider elements would collide in the banks. They
//             are cut into planes, which lie apart.

INLINE void NAMED(move)(Value* held, Share share, Point at) {
#if N_PLANES > 1
  __local uint4* slot = ADDRESS((__local uint4*)share.tile->exchange, at, PARTS);
  union {
    Value whole;
    uint4 planes[N_PLANES];
  } cut = {*held};
  UNROLL
  for (uint p = 0; p < N_PLANES; ++p) {
    MOVE(cut.planes[p], slot[p * (EXCHANGE_SIZE * sizeof(Value) / sizeof(uint4) / N_PLANES)]);
  }
  *held = cut.whole;
#elif PARTS == 2
  MOVE(*held, *(__local Value*)ADDRESS(share.tile->exchange + START, at, 1));
#else
  MOVE(held->re, *ADDRESS(share.tile->exchange + START, at, 1));
#endif
}

INLINE void STEP(Value* v, Share share) {
  EACH_BUTTERFLY (first) {
    UNROLL
    for (uint j = 0; j < RADIX; ++j) {
      const Point at = point(share, first + j, 0);
      if (LOADS) v[first + j] = value(0, 0);
      if (NAMED(is_inside)(at)) NAMED(move)(&v[first + j], share, at);
    }
  }
}
