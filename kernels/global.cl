// Moves a work-item's values between its registers and global memory. Follows run.cl.
//
//   MAY_BE_MISALIGNED  a vector access needs more alignment than the array's elements have

INLINE void NAMED(move_all)(Value* v, Share share, bool aligned) {
  UNROLL
  for (uint i = 0; i < N_HELD * RADIX; ++i) {
    if (i / RUN_STEP % RUN != 0 || !is_dealt(share, i)) continue;
    NAMED(Stored) run[WIDTH];
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) {
      const Lanes* held = part_of(&v[i + w / PARTS * RUN_STEP], PART + w % PARTS);
      run[w] = LOADS ? (NAMED(Stored))(0) : JOIN(encode_, FORMAT)(*held);
    }
    NAMED(move_run)(run, share, i, aligned);
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) {
      Lanes* held = part_of(&v[i + w / PARTS * RUN_STEP], PART + w % PARTS);
      if (LOADS) *held = JOIN(decode_, FORMAT)(run[w]);
    }
  }
}

// One branch around all the accesses lets them be in flight together.
INLINE void STEP(Value* v, Share share) {
  if (!MAY_BE_MISALIGNED || (size_t)share.tile->ARRAY % sizeof(NAMED(Run)) == 0) {
    NAMED(move_all)(v, share, true);
  } else {
    NAMED(move_all)(v, share, false);
  }
}
