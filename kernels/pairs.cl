// Takes each butterfly through its stages. Follows stage.cl.

INLINE void STEP(Value* v, Share share) {
  UNROLL
  for (uint stage = 0; stage < N_STAGES; ++stage) NAMED(stage)(v, share, stage, false);
}
