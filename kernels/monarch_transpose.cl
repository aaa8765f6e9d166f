// Turns a batch of rows into columns, or back, a tile at a time through local memory.
// Value j of row b is rows[b * ROW_SIZE + j], and columns[j * pitch + b].
//
//   ROW_SIZE
//   COLUMN_SIZE              the values of a column that are read or written; zeros pad a row to it
//   TILE_ROWS, TILE_VALUES
//   TO_COLUMNS               the direction
//   HAS_BIAS                 to rows, `bias` is added to each; to columns, it receives the sum of
//                            each tile's rows, as a row of its own

typedef struct {
  uint batch;
  uint pitch;
} Parameters;

#define TILE_SIZE (TILE_ROWS * TILE_VALUES)
#define TILES_ACROSS ((COLUMN_SIZE + TILE_VALUES - 1) / TILE_VALUES)

KERNEL monarch_transpose(Parameters p, __global const void* table, ARRAY(rows), ARRAY(columns),
                         ARRAY(bias)) {
  __local Element
      tile[TILE_ROWS][TILE_VALUES | 1];  // An odd width spreads a column over the banks.
  const uint band = (uint)get_group_id(0) / TILES_ACROSS;
  const uint first_row = band * TILE_ROWS;
  const uint first_value = (uint)get_group_id(0) % TILES_ACROSS * TILE_VALUES;
  const uint n_rows = p.batch - first_row;

#if TO_COLUMNS
  EACH_INDEX(i, TILE_SIZE) {
    const uint b = i / TILE_VALUES, j = i % TILE_VALUES;
    const bool inside = b < n_rows && first_value + j < ROW_SIZE;
    tile[b][j] = inside ? ELEMENTS(rows)[(first_row + b) * ROW_SIZE + first_value + j] : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_INDEX(i, TILE_SIZE) {
    const uint b = i % TILE_ROWS, j = i / TILE_ROWS;
    if (b < n_rows && first_value + j < COLUMN_SIZE)
      ELEMENTS(columns)[(first_value + j) * p.pitch + first_row + b] = tile[b][j];
  }
#if HAS_BIAS
  for (uint j = get_local_id(0); j < TILE_VALUES; j += GROUP_SIZE) {
    Element sum = 0;
    for (uint b = 0; b < TILE_ROWS; ++b) sum += tile[b][j];
    if (first_value + j < ROW_SIZE) ELEMENTS(bias)[band * ROW_SIZE + first_value + j] = sum;
  }
#endif

#else
  EACH_INDEX(i, TILE_SIZE) {
    const uint b = i % TILE_ROWS, j = i / TILE_ROWS;
    const bool inside = b < n_rows && first_value + j < ROW_SIZE;
    tile[b][j] = inside ? ELEMENTS(columns)[(first_value + j) * p.pitch + first_row + b] : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_INDEX(i, TILE_SIZE) {
    const uint b = i / TILE_VALUES, j = i % TILE_VALUES;
    if (b < n_rows && first_value + j < ROW_SIZE) {
      const Element y = HAS_BIAS ? tile[b][j] + ELEMENTS(bias)[first_value + j] : tile[b][j];
      ELEMENTS(rows)[(first_row + b) * ROW_SIZE + first_value + j] = y;
    }
  }
#endif
}
