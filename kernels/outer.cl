// Multiplies each butterfly of real values by a matrix of 1 and -1. Four columns have only eight
// sums up to sign, which all the rows share.
//
//   NEGATIVE  for each row, a list with a digit for every four columns: bit c is set where column c
//             has -1
//   FOURS     a list of ADD_FOUR(column). As a loop it would be too long for compilers to unroll.

__constant uchar NAMED(negative)[RADIX][(RADIX + 3) / 4] = {NEGATIVE};

INLINE void NAMED(add_four)(Lanes* rows, const Value* v, uint column) {
  const uint columns = RADIX - column < 4 ? RADIX - column : 4;
  Lanes sums[8] = {v[column].re};
  UNROLL
  for (uint c = 1; c < 4; ++c) {
    const uint known = 1u << (c - 1);
    UNROLL
    for (uint s = 0; s < 4; ++s) {
      if (s >= known || c >= columns) continue;
      sums[known + s] = sums[s] - v[column + c].re;
      sums[s] += v[column + c].re;
    }
  }
  UNROLL
  for (uint row = 0; row < RADIX; ++row) {
    const uint bits = NAMED(negative)[row][column / 4];
    const Lanes term = bits & 1 ? -sums[(~bits & ((1u << columns) - 1)) >> 1] : sums[bits >> 1];
    rows[row] = column == 0 ? term : rows[row] + term;
  }
}

#define ADD_FOUR(column) NAMED(add_four)(rows, v + first, column);

INLINE void STEP(Value* v, Share share) {
  EACH_BUTTERFLY (first) {
    Lanes rows[RADIX];
    FOURS
    UNROLL
    for (uint row = 0; row < RADIX; ++row) v[first + row].re = rows[row];
  }
}
