// Several passes in one launch, so that each finds the results of the one before it in the cache.
// The batch is cut into batons. Groups take their work in the order of their numbers: the first
// pass of baton b, the second pass of baton b - lag, and so on, and then the same for b + 1.
// A group waits only for groups before it, which have started. Follows entry.cl.
//
//   NAME      of the kernel
//   N_PASSES
//   PASSES    a list of RUN_PASS(number, source, target, rounds)

// An array of a pass, in scalars.
typedef struct {
  long start;
  long stride;  // From baton to baton in the scratch, which is a ring; zero in other arrays.
} End;

typedef struct {
  Parameters parameters;
  End source, target;
  uint tiles_before;  // That a baton has in earlier passes.
  uint tiles;
} Runner;

typedef struct {
  Runner runners[N_PASSES];
  Divisor tiles;  // Of a baton, in all passes.
  Divisor ring;
  uint n_batons;
  uint lag;
} Relay;

// The scratch begins with a counter of finished tiles for each baton.
INLINE void await(volatile __global uint* counter, uint tiles) {
  for (uint seen = 0; get_local_id(0) == 0 && seen < tiles;) {
#if PTX
    __asm__ volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
#else
    seen = *counter;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
  }
  BARRIER
}

INLINE void count_tile(volatile __global uint* counter) {
  BARRIER
  if (get_local_id(0) != 0) return;
#if PTX
  __asm__ volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(counter) : "memory");
#else
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_inc(counter);
#endif
}

// Waits for the baton, or in the first pass for its room in the ring. False if there is no tile.
INLINE bool take_over(Tile* tile, const Relay* relay, uint pass, uint baton, uint own,
                      __global uint* counters) {
  const Runner* runner = &relay->runners[pass];
  if (pass > 0) {
    await(counters + baton, runner->tiles_before);
  } else if (baton >= relay->ring.value) {
    await(counters + baton - relay->ring.value, relay->tiles.value);
  }
  const uint number = baton * runner->tiles + own;
  const long rewound = divide(baton, relay->ring) * relay->ring.value;
  tile->parameters = &runner->parameters;
  tile->place = locate(number, tile->parameters);
  tile->place.offsets.source += runner->source.start - rewound * runner->source.stride;
  tile->place.offsets.target += runner->target.start - rewound * runner->target.stride;
  return number < tile->parameters->n_tiles;
}

#define RUN_PASS(pass, from, to, rounds)                                               \
  if (turn - relay.runners[pass].tiles_before < relay.runners[pass].tiles) {           \
    const uint baton = lap - pass * relay.lag;                                         \
    if (baton >= relay.n_batons) return;                                               \
    if (take_over(&tile, &relay, pass, baton, turn - relay.runners[pass].tiles_before, \
                  counters)) {                                                         \
      tile.source = ADVANCED(SOURCE_FORMAT, from, source);                             \
      tile.target = ADVANCED(TARGET_FORMAT, to, target);                               \
      tile.gradient = ADVANCED(GRADIENT_FORMAT, spectrum, gradient);                   \
      rounds                                                                           \
    }                                                                                  \
    if (pass + 1 < N_PASSES || baton + relay.ring.value < relay.n_batons)              \
      count_tile(counters + baton);                                                    \
    return;                                                                            \
  }

KERNEL void NAME(const Relay relay, __global const Real* restrict table, ARRAY(input),
                 ARRAY(output), ARRAY(scratch), ARRAY(spectrum) HOOK_PARAMETERS) {
  __local Value exchange[EXCHANGE_SIZE];
  __global uint* counters = START_OF(uint, scratch);
  const uint lap = divide(get_group_id(0), relay.tiles);
  const uint turn = get_group_id(0) - lap * relay.tiles.value;
  Tile tile;
  tile.table = table;
  tile.exchange = (__local Lanes*)exchange;
#if HAS_HOOKS
  tile.hook_arguments = (papilio_hook_arguments){papilio_hook_values};
#endif
  PASSES
}
