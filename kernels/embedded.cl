// In place of pass.cl: a function that takes the caller's local array through all the rounds. That
// array is the source, the target and, in between, the exchange.
//
//   NAME        of the function; likewise ELEMENT, the type of the array's elements
//   ROUNDS      a list of RUN_ROUND(round) and BARRIER
//   WORDS       the table
//   ALIGNMENT   in bytes, that the exchange needs beyond that of an element; else 1
//   FILLS       how much the tile holds of each dimension of the grid
//   SCALES      as in Parameters
//   HAS_WEIGHTS likewise HAS_BIAS

__constant uint words[] __attribute__((aligned(16))) = {WORDS};

#define RUN_ROUND(round) round(&tile);

INLINE void NAME(__local ELEMENT* array
#if HAS_WEIGHTS
                 ,
                 __global const Real* weights
#endif
#if HAS_BIAS
                 ,
                 __global const Real* bias
#endif
) {
  const Parameters parameters = {.scales = {SCALES}};
  Tile tile = {.place = {.filled = {FILLS}}};
  tile.source = tile.target = (__local Real*)array;
  tile.exchange = (__local Lanes*)((__local char*)array + -(size_t)array % ALIGNMENT);
  tile.table = (__constant const Real*)words;
  tile.parameters = &parameters;
#if HAS_WEIGHTS
  tile.weights = weights;
#endif
#if HAS_BIAS
  tile.bias = bias;
#endif

  BARRIER
  ROUNDS
  BARRIER
}
