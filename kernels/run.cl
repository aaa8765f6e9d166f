// Moves one run between registers and global memory: RUN elements that are neighbours in memory,
// for every lane. In registers a run is WIDTH vectors, one per scalar. Follows blocks.cl.
//
//   POINTER    which one of the Tile, and SIDE which of its Offsets
//   RUN        elements per run; RUN_STEP registers lie between two of them
//   WIDTH      RUN * PARTS
//   IN_BLOCKS  the scalars of all the lanes make up whole vectors in memory
//   FOLDS      they do so through a view, forwards or backwards, except where that turns
//   STREAMS    it stores past the caches where it can; see value.cl
//   ALIGNMENT  in bytes, that a vector access counts on
//   PREFETCHES on a GPU, the same run of a later tile

typedef struct __attribute__((packed, aligned(ALIGNMENT))) {
  JOIN(STORED(FORMAT), WIDTH) all;
} NAMED(Run);

INLINE void NAMED(move_lane)(STORED(FORMAT) * run, Share share, uint i, uint lane, bool as_vector) {
  const Point at = point(share, i, lane);
  DATA_SPACE STORED(FORMAT)* stored = ADDRESS(share.tile->POINTER, at, 1);
  if (PREFETCHES) PREFETCH(stored + share.tile->ahead.SIDE);
  if (as_vector && NAMED(is_in_bounds)(at) &&
      NAMED(is_inside)(point(share, i + (RUN - 1) * RUN_STEP, lane))) {
    union {
      JOIN(STORED(FORMAT), WIDTH) all;
      STORED(FORMAT) each[WIDTH];
    } held;
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) held.each[w] = run[w * LANES];
    MOVE(held.all, ((DATA_SPACE PINNED NAMED(Run)*)stored)->all);
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) run[w * LANES] = held.each[w];
  } else {
    UNROLL_ON_GPU
    for (uint w = 0; w < WIDTH; ++w) {
      const Point element = point(share, i + w / PARTS * RUN_STEP, lane);
      if (NAMED(is_filled)(element) && NAMED(is_inside)(element)) {
        MOVE(run[w * LANES], ((DATA_SPACE PINNED STORED(FORMAT)*)stored)[w]);
      }
    }
  }
}

INLINE void NAMED(move_run)(NAMED(Stored) * run, Share share, uint i, bool is_whole) {
#if IN_BLOCKS
  const Point first = point(share, i, 0), last = point(share, i + (RUN - 1) * RUN_STEP, LANES - 1);
  const Index span = FOLDS ? NAMED(offset_along)(last) - NAMED(offset_along)(first) : 0;
  const bool is_straight = !FOLDS || (max(span, -span) == (LANES - 1) * WIDTH &&
                                      NAMED(exists)(first) && NAMED(exists)(last));
  if (is_whole && NAMED(is_in_bounds)(first) && NAMED(is_in_bounds)(last) && is_straight) {
    NAMED(move_blocks)(run, share, i, span < 0);
    return;
  }
#endif
  union {
    NAMED(Stored) all[WIDTH];
    STORED(FORMAT) each[WIDTH * LANES];
  } held;
  UNROLL
  for (uint w = 0; w < WIDTH; ++w) held.all[w] = run[w];
#if IN_BLOCKS && IS_CPU && !FOLDS
  if (!LOADS) NAMED(transpose)(held.all);
  NAMED(move_masked)(held.each, share, i);
  if (LOADS) NAMED(transpose)(held.all);
#else
  UNROLL_ON_GPU
  for (uint lane = 0; lane < LANES; ++lane) {
    NAMED(move_lane)(held.each + lane, share, i, lane, is_whole && !IN_BLOCKS);
  }
#endif
  UNROLL
  for (uint w = 0; w < WIDTH; ++w) run[w] = held.all[w];
}
