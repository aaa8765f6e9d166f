// Moves a work-item's values between its registers and global memory. Follows run.cl.
//
//   MAY_BE_MISALIGNED  a vector access needs more alignment than the array's elements have

INLINE void NAMED(move_all)(Value* v, Share share, bool aligned) {
  UNROLL
  for (uint i = 0; i < N_HELD * RADIX; ++i) {
    if (i / RUN_STEP % RUN != 0 || !is_dealt(share, i)) continue;
    Lanes run[WIDTH];
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) {
      const Value* element = &v[i + w / PARTS * RUN_STEP];
      run[w] = LOADS ? (Lanes)(0) : w % PARTS == 0 ? element->re : element->im;
    }
    NAMED(move_run)(run, share, i, aligned);
#if LOADS
    UNROLL
    for (uint e = 0; e < RUN; ++e) {
      v[i + e * RUN_STEP] = value(run[e * PARTS], PARTS == 2 ? run[e * PARTS + 1] : (Lanes)(0));
    }
#endif
  }
}

// One branch around all the accesses lets them be in flight together.
INLINE void STEP(Value* v, Share share) {
  if (!MAY_BE_MISALIGNED || NAMED(is_aligned)(share)) {
    NAMED(move_all)(v, share, true);
  } else {
    NAMED(move_all)(v, share, false);
  }
}
