// Takes a gradient backwards through a butterfly's stages, and adds to the gradient of each matrix.
// The activations between the stages are computed again. Follows stage.cl.
//
//   SUMS  layout: as MATRICES, for the sums. Rows that different work-items hold have their own.

INLINE __global Real* NAMED(stored_sum)(NAMED(Pair) pair) {
  const Point at = pair.at;
  return at.tile->sums + EVALUATE(SUMS) + pair.scalars;
}

INLINE void NAMED(write)(Matrix sum, NAMED(Pair) pair) {
  write_matrix(oriented(sum, TRANSPOSED, CONJUGATED), NAMED(stored_sum)(pair), LEARNED == 2);
}

INLINE void NAMED(remember)(Matrix sum, NAMED(Pair) pair) {
  if (KEEPS) {
    pair.at.tile->kept_sums[pair.kept] = sum;
  } else {
    NAMED(write)(sum, pair);
  }
}

INLINE void NAMED(open)(Value* v, Share share) {
  UNROLL
  for (uint stage = 0; stage < N_STAGES; ++stage) {
    EACH_PAIR (i) {
      const NAMED(Pair) pair = NAMED(pair)(share, stage, i);
      const Matrix zero = {(VECTOR(4))(0), (VECTOR(4))(0)};
      if (KEEPS) share.tile->kept_weights[pair.kept] = NAMED(stored_weights)(pair);
      NAMED(remember)(zero, pair);
    }
  }
}

INLINE void STEP(Value* v, Share share) {
  Value inputs[N_STAGES][N_JOINED * RADIX];
  UNROLL
  for (uint stage = 0; stage < N_STAGES; ++stage) {
    EACH_VALUE (i) inputs[stage][i] = stage == 0 ? OPERANDS(v)[i] : inputs[stage - 1][i];
    if (stage > 0) NAMED(stage)(inputs[stage], share, stage - 1, false);
  }
  UNROLL
  for (uint undone = 0; undone < N_STAGES; ++undone) {
    const uint stage = N_STAGES - 1 - undone;
    const Value* u = inputs[stage];
    EACH_PAIR (i) {
      const NAMED(Pair) pair = NAMED(pair)(share, stage, i);
      const Matrix sum =
          KEEPS ? share.tile->kept_sums[pair.kept] : NAMED(read)(NAMED(stored_sum)(pair));
      NAMED(remember)
      (add_outer(sum, v[pair.low], v[pair.high], u[pair.low], u[pair.high], LEARNED == 2), pair);
    }
    NAMED(stage)(v, share, stage, true);
  }
}

INLINE void NAMED(close)(Value* v, Share share) {
  UNROLL
  for (uint stage = 0; stage < N_STAGES; ++stage) {
    EACH_PAIR (i) {
      const NAMED(Pair) pair = NAMED(pair)(share, stage, i);
      if (KEEPS) NAMED(write)(share.tile->kept_sums[pair.kept], pair);
    }
  }
}
