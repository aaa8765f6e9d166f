// Moves a run whose scalars, over all the lanes, make up whole vectors in memory. Follows
// transpose.cl, and has the constants of run.cl.

#if IN_BLOCKS
typedef struct __attribute__((packed, aligned(ALIGNMENT))) {
  NAMED(Stored) all;
} NAMED(Block);

// Where block w starts. Backwards, the lanes lie in the opposite order.
INLINE DATA_SPACE STORED(FORMAT) * NAMED(block_at)(Share share, uint i, uint w, bool backwards) {
  const uint lane = w * LANES / WIDTH;
  const Point at = point(share, i, backwards ? LANES - 1 - lane : lane);
  return ADDRESS(share.tile->POINTER, at, 1) + w * LANES % WIDTH;
}

INLINE void NAMED(move_blocks)(NAMED(Stored) * run, Share share, uint i, bool backwards) {
  if (!LOADS && backwards) NAMED(reverse)(run);
  if (!LOADS) NAMED(transpose)(run);
  UNROLL
  for (uint w = 0; w < WIDTH; ++w) {
    DATA_SPACE STORED(FORMAT)* stored = NAMED(block_at)(share, i, w, backwards);
    if (IS_STREAMED(share.tile->POINTER)) {
      STREAM(run[w], (DATA_SPACE NAMED(Stored)*)stored);
    } else if (FOLDS || NAMED(exists)(point(share, i, w * LANES / WIDTH))) {
      MOVE(run[w], ((DATA_SPACE PINNED NAMED(Block)*)stored)->all);
    }
    if (PREFETCHES) PREFETCH(stored + share.tile->ahead.SIDE);
  }
  if (LOADS) NAMED(transpose)(run);
  if (LOADS && backwards) NAMED(reverse)(run);
}

// For blocks that cross an edge, in the order of memory. A CPU makes a masked access of each.
INLINE void NAMED(move_masked)(STORED(FORMAT) * scalars, Share share, uint i) {
  UNROLL_ON_GPU
  for (uint w = 0; w < WIDTH; ++w) {
    DATA_SPACE STORED(FORMAT)* stored = NAMED(block_at)(share, i, w, false);
    UNROLL_ON_GPU
    for (uint k = 0; k < LANES; ++k) {
      const uint scalar = w * LANES + k;
      const Point element = point(share, i + scalar % WIDTH / PARTS * RUN_STEP, scalar / WIDTH);
      if (NAMED(is_filled)(element) && NAMED(is_inside)(element)) MOVE(scalars[scalar], stored[k]);
    }
  }
}
#endif
