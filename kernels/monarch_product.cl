// c = a * b for each block, in the two cases for which BLAS has no call: the sum over the inner
// index is cut into parts, each with a c of its own, or b is conjugated but not transposed.
// A group makes one tile of c for one block and one part.
//
//   TILE_ROWS, TILE_COLUMNS
//   ITEMS_ACROSS                work-items along a row of the tile; it divides GROUP_SIZE
//   DEPTH                       the inner indices that are in local memory at once
//   A_TRANSPOSED, B_TRANSPOSED  stored with columns for rows
//   B_CONJUGATED

typedef struct {
  uint pitch;   // From one stored row to the next.
  uint stride;  // From one block to the next.
} Steps;

typedef struct {
  uint rows, columns, inner;
  uint part_length, part_stride;
  Steps a, b, c;
  Divisor tiles_across, tiles_down, blocks;
} Parameters;

#define OWN_ROWS (TILE_ROWS / (GROUP_SIZE / ITEMS_ACROSS))
#define OWN_COLUMNS (TILE_COLUMNS / ITEMS_ACROSS)
// Spreads a column of a panel over the banks, and keeps its rows aligned for vector loads.
#define PADDED(width) ((width) + 4)

// Takes the lowest digit off a number.
INLINE uint take_digit(uint* number, Divisor radix) {
  const uint quotient = divide(*number, radix), digit = *number - quotient * radix.value;
  *number = quotient;
  return digit;
}

// Element i of a panel of `width` x DEPTH, counted in the order of global memory, goes to
// panel[inner index][outer index]. Whatever lies beyond the matrix or the part is zero.
INLINE void load(__local Element* panel, uint width, uint i, __global const Element* block,
                 uint pitch, bool inner_is_contiguous, bool conjugate, uint2 first, uint2 end) {
  const uint2 own =
      inner_is_contiguous ? (uint2)(i / DEPTH, i % DEPTH) : (uint2)(i % width, i / width);
  const uint outer = first.x + own.x, inner = first.y + own.y;
  const uint place = inner_is_contiguous ? outer * pitch + inner : inner * pitch + outer;
  const Element element = outer < end.x && inner < end.y ? block[place] : 0;
  panel[own.y * PADDED(width) + own.x] = conjugate ? conjugated(element) : element;
}

KERNEL monarch_product(Parameters p, __global const void* table, ARRAY(a), ARRAY(b), ARRAY(c)) {
  __local Element a_panel[DEPTH * PADDED(TILE_ROWS)] __attribute__((aligned(16)));
  __local Element b_panel[DEPTH * PADDED(TILE_COLUMNS)] __attribute__((aligned(16)));
  uint part = get_group_id(0);
  const uint first_column = take_digit(&part, p.tiles_across) * TILE_COLUMNS;
  const uint first_row = take_digit(&part, p.tiles_down) * TILE_ROWS;
  const uint block = take_digit(&part, p.blocks);
  const uint own_row = get_local_id(0) / ITEMS_ACROSS * OWN_ROWS;
  const uint own_column = get_local_id(0) % ITEMS_ACROSS * OWN_COLUMNS;

  Element sums[OWN_ROWS * OWN_COLUMNS] = {0};
  const uint end = min((part + 1) * p.part_length, p.inner);
  for (uint start = part * p.part_length; start < end; start += DEPTH) {
    EACH_INDEX(i, DEPTH * TILE_ROWS) {
      load(a_panel, TILE_ROWS, i, ELEMENTS(a) + block * p.a.stride, p.a.pitch, !A_TRANSPOSED, false,
           (uint2)(first_row, start), (uint2)(p.rows, end));
    }
    EACH_INDEX(i, DEPTH * TILE_COLUMNS) {
      load(b_panel, TILE_COLUMNS, i, ELEMENTS(b) + block * p.b.stride, p.b.pitch, B_TRANSPOSED,
           B_CONJUGATED, (uint2)(first_column, start), (uint2)(p.columns, end));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL_ON_GPU
    for (uint k = 0; k < DEPTH; ++k) {
      __local const Element* a_values = a_panel + k * PADDED(TILE_ROWS) + own_row;
      __local const Element* b_values = b_panel + k * PADDED(TILE_COLUMNS) + own_column;
      UNROLL
      for (uint i = 0; i < OWN_ROWS * OWN_COLUMNS; ++i)
        sums[i] = plus_product(sums[i], a_values[i / OWN_COLUMNS], b_values[i % OWN_COLUMNS]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  __global Element* result = ELEMENTS(c) + part * p.part_stride + block * p.c.stride;
  UNROLL
  for (uint i = 0; i < OWN_ROWS * OWN_COLUMNS; ++i) {
    const uint row = first_row + own_row + i / OWN_COLUMNS;
    const uint column = first_column + own_column + i % OWN_COLUMNS;
    if (row < p.rows && column < p.columns) result[row * p.c.pitch + column] = sums[i];
  }
}
