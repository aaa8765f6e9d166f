// Moves one run between registers and global memory: RUN elements that are neighbours in memory,
// for every lane. In registers a run is WIDTH vectors, one per scalar. Follows address.cl.
//
//   LOADS      the direction
//   PARTS      1 for real elements, 2 for complex
//   RUN        elements per run; RUN_STEP registers lie between two of them
//   WIDTH      RUN * PARTS
//   IN_BLOCKS  the scalars of all the lanes make up whole vectors in memory

#if LOADS
#define MEMORY share.tile->source
#define GLOBAL __global const
#else
#define MEMORY share.tile->target
#define GLOBAL __global
#endif

#if IS_CPU
typedef struct __attribute__((packed)) {
#else
typedef struct {
#endif
  VECTOR(WIDTH) all;
} NAMED(Run);

INLINE void NAMED(move_lane)(Real* run, Share share, uint i, uint lane, bool as_vector) {
  const Point at = point(share, i, lane);
  GLOBAL Real* stored = ADDRESS(MEMORY, at, 1);
  if (as_vector && NAMED(is_inside)(point(share, i + (RUN - 1) * RUN_STEP, lane))) {
    union {
      VECTOR(WIDTH) all;
      Real each[WIDTH];
    } held;
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) held.each[w] = run[w * LANES];
    MOVE(held.all, ((GLOBAL NAMED(Run)*)stored)->all);
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) run[w * LANES] = held.each[w];
  } else {
    UNROLL_ON_GPU
    for (uint w = 0; w < WIDTH; ++w) {
      if (NAMED(is_inside)(point(share, i + w / PARTS * RUN_STEP, lane))) {
        MOVE(run[w * LANES], stored[w]);
      }
    }
  }
}

INLINE void NAMED(move_run)(Lanes* run, Share share, uint i, bool aligned) {
#if IN_BLOCKS
  if (NAMED(is_inside)(point(share, i + (RUN - 1) * RUN_STEP, LANES - 1))) {
    if (!LOADS) NAMED(transpose)(run);
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) {
      const Point at = point(share, i, w * LANES / WIDTH);
      MOVE(run[w], ((GLOBAL LooseLanes*)(ADDRESS(MEMORY, at, 1) + w * LANES % WIDTH))->all);
    }
    if (LOADS) NAMED(transpose)(run);
    return;
  }
#endif
  union {
    Lanes all[WIDTH];
    Real each[WIDTH * LANES];
  } held;
  UNROLL
  for (uint w = 0; w < WIDTH; ++w) held.all[w] = run[w];
  UNROLL_ON_GPU
  for (uint lane = 0; lane < LANES; ++lane) {
    NAMED(move_lane)(held.each + lane, share, i, lane, aligned && !IN_BLOCKS);
  }
  UNROLL
  for (uint w = 0; w < WIDTH; ++w) run[w] = held.all[w];
}

INLINE bool NAMED(is_aligned)(Share share) { return (size_t)MEMORY % sizeof(NAMED(Run)) == 0; }

#undef MEMORY
#undef GLOBAL
