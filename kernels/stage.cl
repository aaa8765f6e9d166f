// A stage mixes values in pairs, and a butterfly has one for each bit of its radix. A pair takes
// its sum and difference in a Hadamard transform, or else a learned matrix.
//
//   N_STAGES      log2(RADIX)
//   INCREASING    the first stage pairs neighbours; otherwise the last one does
//   LEARNED       0 for Hadamard; else the scalars in a matrix entry, 1 or 2
//   MATRICES      layout: the butterfly's first matrix, counted from FIRST_MATRIX
//   PAIR_STRIDE   matrices from one pair of a butterfly to the next
//   STAGE_STRIDE  matrices from one stage to the next
//   TRANSPOSED    likewise CONJUGATED: how a matrix is applied, given how it is stored
//   FIRST_KEPT    where these matrices begin among those that the work-item keeps

typedef struct {
  uint low, high;  // Its registers.
  uint kept;
  Point at;
  Index scalars;  // From the butterfly's first matrix to its own.
} NAMED(Pair);

// Pair i of all those that a share has in one stage.
INLINE NAMED(Pair) NAMED(pair)(Share share, uint stage, uint i) {
  const uint distance = 1u << (INCREASING ? stage : N_STAGES - 1 - stage);
  const uint own = i % N_JOINED, number = i / N_JOINED;
  const uint low = own * RADIX + number / distance * 2 * distance + number % distance;
  const Index matrix = FIRST_MATRIX + (Index)stage * STAGE_STRIDE + (Index)number * PAIR_STRIDE;
  const NAMED(Pair)
      pair = {low, low + distance,
              FIRST_KEPT + ((share.first + own) * N_STAGES + stage) * RADIX / 2 + number,
              point(share, own * RADIX, 0), 4 * LEARNED * matrix};
  return pair;
}

INLINE Matrix NAMED(read)(__global const Real* scalars) {
  return oriented(read_matrix(scalars, LEARNED == 2), TRANSPOSED, CONJUGATED);
}

INLINE Matrix NAMED(stored_weights)(NAMED(Pair) pair) {
  const Point at = pair.at;
  __global const Real* scalars = at.tile->weights + 4 * LEARNED * EVALUATE(MATRICES) + pair.scalars;
  if (!IS_CPU) return NAMED(read)(scalars);
  return oriented(read_entries(scalars, LEARNED == 2), TRANSPOSED, CONJUGATED);
}

INLINE void NAMED(stage)(Value* v, Share share, uint stage, bool adjoint) {
  EACH_PAIR (i) {
    const NAMED(Pair) pair = NAMED(pair)(share, stage, i);
#if LEARNED
    const Matrix m = KEEPS ? share.tile->kept_weights[pair.kept] : NAMED(stored_weights)(pair);
    apply_matrix(oriented(m, adjoint, adjoint), &v[pair.low], &v[pair.high], LEARNED == 2);
#else
    const Value sum = add(v[pair.low], v[pair.high]);
    v[pair.high] = subtract(v[pair.low], v[pair.high]);
    v[pair.low] = sum;
#endif
  }
}
