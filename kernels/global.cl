// Moves a work-item's values between its registers and global memory. Follows run.cl.
//
//   MAY_BE_MISALIGNED  a vector access needs more alignment than the array's elements have
//   MAY_STRADDLE       the edge of a partial tile can run through a share

INLINE void NAMED(move_all)(Value* v, Share share, bool is_whole) {
  EACH_VALUE (i) {
    if (i / RUN_STEP % RUN != 0) continue;
    NAMED(Stored) run[WIDTH];
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) {
      const Lanes* held = part_of(&v[i + w / PARTS * RUN_STEP], PART + w % PARTS);
      run[w] = LOADS ? (NAMED(Stored))(0) : JOIN(encode_, FORMAT)(*held);
    }
    NAMED(move_run)(run, share, i, is_whole);
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) {
      Lanes* held = part_of(&v[i + w / PARTS * RUN_STEP], PART + w % PARTS);
      if (LOADS) *held = JOIN(decode_, FORMAT)(run[w]);
    }
  }
}

// Nearly every share is aligned and away from the edges. One branch for that, around all of its
// accesses, lets them be in flight together.
INLINE void STEP(Value* v, Share share) {
  const bool is_aligned = !MAY_BE_MISALIGNED || (size_t)share.tile->POINTER % ALIGNMENT == 0;
  const bool is_filled = NAMED(is_filled)(point(share, N_JOINED * RADIX - 1, LANES - 1));
  if (!MAY_STRADDLE && !is_filled) return;
  if (is_aligned && is_filled) {
    NAMED(move_all)(v, share, true);
  } else {
    NAMED(move_all)(v, share, false);
  }
}
