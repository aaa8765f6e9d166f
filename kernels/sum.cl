// Adds up arrays in a fixed order, so that the result repeats bit for bit. Follows divide.cl.
//
//   SOURCE_FORMAT  likewise TARGET_; see storage.cl
//   WIDTH          work-items side by side along a row, each of which takes N_EACH scalars
//   DEPTH          work-items that share the terms of one scalar; a power of two

typedef struct {
  ulong n_terms;
  ulong term_stride;  // In scalars, as are the next three.
  ulong row_length;
  ulong source_pitch;
  ulong target_pitch;
  Divisor groups_per_row;
} Parameters;

__kernel __attribute__((reqd_work_group_size(WIDTH * DEPTH, 1, 1))) void sum(
    const Parameters parameters, __global const Real* table, CONSTANT_ARRAY(source),
    ARRAY(target)) {
  __local Real shares[DEPTH][N_EACH][WIDTH];
  const uint x = get_local_id(0) % WIDTH, depth = get_local_id(0) / WIDTH;
  const uint row = divide(get_group_id(0), parameters.groups_per_row);
  const ulong first =
      (get_group_id(0) - row * parameters.groups_per_row.value) * (ulong)(N_EACH * WIDTH) + x;

  Real totals[N_EACH] = {0};
  _Pragma("unroll 4") for (ulong term = depth; term < parameters.n_terms; term += DEPTH) {
    __global const STORED(SOURCE_FORMAT)* terms = START_OF(const STORED(SOURCE_FORMAT), source) +
                                                  term * parameters.term_stride +
                                                  row * parameters.source_pitch + first;
    for (uint e = 0; e < N_EACH; ++e) {
      if (first + e * WIDTH < parameters.row_length)
        totals[e] += JOIN(decode_, SOURCE_FORMAT)(terms[e * WIDTH]);
    }
  }

  for (uint reach = DEPTH / 2; reach > 0; reach /= 2) {
    for (uint e = 0; e < N_EACH; ++e) {
      if (depth >= reach && depth < 2 * reach) shares[depth][e][x] = totals[e];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint e = 0; e < N_EACH; ++e) {
      if (depth < reach) totals[e] += shares[depth + reach][e][x];
    }
  }

  __global STORED(TARGET_FORMAT)* results =
      START_OF(STORED(TARGET_FORMAT), target) + row * parameters.target_pitch + first;
  for (uint e = 0; e < N_EACH; ++e) {
    if (depth == 0 && first + e * WIDTH < parameters.row_length)
      results[e * WIDTH] = JOIN(encode_, TARGET_FORMAT)(totals[e]);
  }
}
