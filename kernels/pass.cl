// The kernel: a work-group takes a tile through all the rounds. Follows entry.cl.
//
//   NAME    of the kernel
//   ARRAYS  the parameters for the arrays that it uses; ABSENT has NO_ARRAY(name) for the others
//   AHEAD   how many tiles later is the one that it prefetches
//   ROUNDS  a list of RUN_ROUND(round) and BARRIER
//
// In a backward pass a group walks over many tiles that meet the same matrices, and sums gradients.
//
//   WALKS             whether this is one
//   OPENING, CLOSING  lists of RUN_ROUND(round), for before the first tile and after the last
//   BETWEEN_TILES     BARRIER, unless each work-item first stores where it alone has last loaded
//   N_KEPT            matrices per work-item, at least 1; likewise N_KEPT_BIAS and N_KEPT_VALUES
//   N_PARTNERS        neighbouring groups, which between them meet each matrix once...
//   N_SUMS            ...and fill this many scalars of `sums`

// The source and the target are one array when the pass runs in place.
KERNEL void NAME(const Parameters parameters,
                 __global const Real* restrict table ARRAYS HOOK_PARAMETERS) {
  ABSENT
  __local Value exchange[EXCHANGE_SIZE];
  Matrix kept_weights[N_KEPT], kept_sums[N_KEPT];
  Real kept_bias_sums[N_KEPT_BIAS];
  Value kept_values[N_KEPT_VALUES];

  uint number = get_group_id(0);
  const uint step = WALKS ? get_num_groups(0) : AHEAD;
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
