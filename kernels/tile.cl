// Where a work-group's tile lies, and how its butterflies are shared among the work-items.
//
//   GRID_RANK      dimensions along which tiles repeat, at least 1
//   GROUP_SIZE     work-items per tile
//   EXCHANGE_SIZE  local memory, in Values
//   INDEX          int, or long where an offset within a tile would overflow it
//   SOURCE_FORMAT  likewise TARGET_ and GRADIENT_; see storage.cl
//   DATA_SPACE     the address space of the source and the target, and TABLE_SPACE of the table
//   HAS_HOOKS      the pass runs the caller's code
//   KEEPS          a work-item keeps its matrices and their gradients in registers

typedef INDEX Index;
typedef JOIN(u, INDEX) Unsigned;

// Two drivers that run a group as loops on a CPU mistranslate values that outlive a barrier; see
// docs/devices.md. They may neither repeat a pinned access later, nor reuse an earlier one.
#if !IS_CPU && (defined(cl_intel_vec_len_hint) || \
                (defined(POCL_DEVICE_ADDRESS_BITS) && __clang_major__ > 15))
#define PINNED volatile
#else
#define PINNED
#endif

// In scalars. A backward pass reads activations from its source, and also their successors'
// gradient.
typedef struct {
  long source, target, gradient;
} Offsets;

typedef struct {
  Offsets strides;  // Between tiles.
  ulong length;     // In elements, of which one tile covers `extent`.
  uint extent;
  Divisor tiles;
} Dimension;

// All that may differ between two launches of one kernel.
typedef struct {
  Dimension grid[GRID_RANK];
  Real scales[2][2];
  uint n_tiles;
  uint zero;  // The compiler cannot know it; see roots.cl.
} Parameters;

typedef struct {
  Offsets offsets;  // Of the tile's first scalar.
  uint number[GRID_RANK];
  uint filled[GRID_RANK];  // Less than the extent in a partial tile.
} Place;

INLINE Place locate(uint tile, const Parameters* parameters) {
  Place place = {{0, 0, 0}};
  UNROLL
  for (uint d = 0; d < GRID_RANK; ++d) {
    const Dimension dimension = parameters->grid[d];
    const uint further = d + 1 < GRID_RANK ? divide(tile, dimension.tiles) : 0;
    const uint number = tile - further * dimension.tiles.value;
    const ulong left = dimension.length - (ulong)number * dimension.extent;
    place.offsets.source += number * dimension.strides.source;
    place.offsets.target += number * dimension.strides.target;
    place.offsets.gradient += number * dimension.strides.gradient;
    place.number[d] = number;
    place.filled[d] = left < dimension.extent ? (uint)left : dimension.extent;
    tile = further;
  }
  return place;
}

// A learned 2x2 matrix, row by row.
typedef struct {
  VECTOR(4) re, im;
} Matrix;

typedef struct {
  DATA_SPACE STORED(SOURCE_FORMAT) * source, *source_imaginary;  // The second only for planar data.
  DATA_SPACE STORED(TARGET_FORMAT) * target, *target_imaginary;
  __global STORED(GRADIENT_FORMAT) * gradient;
  Place place;
  Offsets ahead;  // From this tile to the one that it prefetches.
  TABLE_SPACE const Real* table;
  __global const Real *weights, *bias;
  __global Real* sums;  // This group's share of the parameters' gradients.
  __local PINNED Lanes* exchange;
  const Parameters* parameters;
  PINNED Matrix *kept_weights, *kept_sums;
  Real* kept_bias_sums;
  PINNED Value* kept_values;
#if HAS_HOOKS
  papilio_hook_arguments hook_arguments;
#endif
} Tile;

// The butterflies that a work-item takes through the steps together. Register i is value i % radix
// of the work-item's butterfly first + i / radix.
typedef struct {
  const Tile* tile;
  uint item;
  uint first;
  uint radix;
  uint block;  // Butterflies are dealt to the work-items this many at a time.
} Share;

INLINE uint dealt_butterfly(Share share, uint item, uint i) {
  const uint own = share.first + i / share.radix;
  return (own / share.block * GROUP_SIZE + item) * share.block + own % share.block;
}

// The last deal may not go round. For every other deal the first test settles it at compile time.
INLINE bool is_dealt(Share share, uint butterflies) {
  return dealt_butterfly(share, GROUP_SIZE - 1, 0) < butterflies ||
         dealt_butterfly(share, share.item, 0) < butterflies;
}

// These visit the registers of a share: all of them, their pairs, or the first of each butterfly.
#define EACH_VALUE(i) \
  UNROLL              \
  for (uint i = 0; i < N_JOINED * RADIX; ++i)
#define EACH_PAIR(i) \
  UNROLL             \
  for (uint i = 0; i < N_JOINED * RADIX / 2; ++i)
#define EACH_BUTTERFLY(i) \
  UNROLL                  \
  for (uint i = 0; i < N_JOINED * RADIX; i += RADIX)

// A round can hold a second value for each register: an activation, or a filter's bin.
#define OPERANDS(v) ((v) + N_HELD * RADIX)

// In place, the last round stores where other work-items loaded in the first.
#if GROUP_SIZE > 1
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#else
#define BARRIER
#endif
