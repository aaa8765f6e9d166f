// Moves a work-item's values between its registers and local memory. Follows address.cl.
//
//   START     where the array begins
//   N_PLANES  a GPU moves 16 bytes at a time, and wider elements would collide in the banks. They
//             are cut into planes, which lie apart.

INLINE void NAMED(move)(Value* held, Share share, Point at) {
#if N_PLANES > 1
  __local PINNED uint4* slot = ADDRESS((__local PINNED uint4*)share.tile->exchange, at, PARTS);
  union {
    Value whole;
    uint4 planes[2 * sizeof(Lanes) / sizeof(uint4)];
  } cut = {*held};
  UNROLL
  for (uint p = 0; p < N_PLANES; ++p) {
    const uint plane_size = EXCHANGE_SIZE * sizeof(Value) / sizeof(uint4) / N_PLANES;
    MOVE(cut.planes[PART * N_PLANES + p], slot[p * plane_size]);
  }
  *held = cut.whole;
#elif PARTS == 2
  MOVE(*held, *(__local PINNED Value*)ADDRESS(share.tile->exchange + START, at, 1));
#else
  MOVE(*part_of(held, PART), *ADDRESS(share.tile->exchange + START, at, 1));
#endif
}

INLINE void STEP(Value* v, Share share) {
  EACH_VALUE (i) {
    const Point at = point(share, i, 0);
    if (NAMED(is_inside)(at)) NAMED(move)(&v[i], share, at);
  }
}
