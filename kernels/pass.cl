// The kernel: a work-group takes a tile through all the rounds.
//
//   NAME              of the kernel
//   ROUNDS            a list of RUN_ROUND(round) and BARRIER
//   LIMITS_REGISTERS  a build option does, which NVIDIA ignores if the group's size is declared
//
// In a backward pass a group walks over many tiles that meet the same matrices, and sums gradients.
//
//   WALKS             whether this is one
//   OPENING, CLOSING  lists of RUN_ROUND(round), for before the first tile and after the last
//   BETWEEN_TILES     BARRIER, unless each work-item first stores where it alone has last loaded
//   N_KEPT            matrices per work-item, at least 1; likewise N_KEPT_BIAS and N_KEPT_VALUES
//   N_PARTNERS        neighbouring groups, which between them meet each matrix once...
//   N_SUMS            ...and fill this many scalars of `sums`

#if LIMITS_REGISTERS
#define KERNEL __kernel
#else
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
#endif

// host/codegen/hooks.cpp spells out the caller's parameters.
#if HAS_HOOKS
#define HOOK_PARAMETERS papilio_hook_parameters
#else
#define HOOK_PARAMETERS
#endif

#define RUN_ROUND(round) round(&tile);

// Going through an integer keeps the compiler from merging this 64-bit sum into every access.
#define ADVANCED(format, array, side)                         \
  (__global STORED(format)*)((size_t)array + array##_offset + \
                             (size_t)tile.place.offsets.side * sizeof(STORED(format)))

// The source and the target are one array when the pass runs in place.
KERNEL void NAME(const Parameters parameters, __global const Real* restrict table, ARRAY(source),
                 ARRAY(source_imaginary), ARRAY(target), ARRAY(target_imaginary), ARRAY(gradient),
                 ARRAY(sums), CONSTANT_ARRAY(weights), CONSTANT_ARRAY(bias) HOOK_PARAMETERS) {
  __local Value exchange[EXCHANGE_SIZE];
  Matrix kept_weights[N_KEPT], kept_sums[N_KEPT];
  Real kept_bias_sums[N_KEPT_BIAS];
  Value kept_values[N_KEPT_VALUES];

  uint number = get_group_id(0);
  const uint step = WALKS ? get_num_groups(0) : 1;
  Tile tile;
  tile.place = locate(number, &parameters);
  tile.table = table;
  tile.weights = START_OF(const Real, weights);
  tile.bias = START_OF(const Real, bias);
  tile.sums = START_OF(Real, sums) + (size_t)(number / N_PARTNERS) * N_SUMS;
  tile.exchange = (__local Lanes*)exchange;
  tile.parameters = &parameters;
  tile.kept_weights = kept_weights;
  tile.kept_sums = kept_sums;
  tile.kept_bias_sums = kept_bias_sums;
  tile.kept_values = kept_values;
#if HAS_HOOKS
  tile.hook_arguments = (papilio_hook_arguments){papilio_hook_values};
#endif

  OPENING
  while (true) {
    const Place next = locate(number + step, &parameters);
    tile.source = ADVANCED(SOURCE_FORMAT, source, source);
    tile.source_imaginary = ADVANCED(SOURCE_FORMAT, source_imaginary, source);
    tile.target = ADVANCED(TARGET_FORMAT, target, target);
    tile.target_imaginary = ADVANCED(TARGET_FORMAT, target_imaginary, target);
    tile.gradient = ADVANCED(GRADIENT_FORMAT, gradient, gradient);
    tile.ahead.source = next.offsets.source - tile.place.offsets.source;
    tile.ahead.target = next.offsets.target - tile.place.offsets.target;
    tile.ahead.gradient = next.offsets.gradient - tile.place.offsets.gradient;
    ROUNDS
    number += step;
    if (!WALKS || number >= parameters.n_tiles) break;
    tile.place = next;
    BETWEEN_TILES
  }
  CLOSING
}
