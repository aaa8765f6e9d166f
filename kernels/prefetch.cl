// Asks a CPU for a few cache lines of the next tile. Every round takes its part of them, in the
// order of memory, so that memory is busy all the while that the tile is worked on.
//
//   POINTER     which one of the Tile, and of its Offsets
//   STREAMS     as in run.cl. Such lines are never read.
//   LINES       layout of `position`: the offset of each line
//   FIRST_LINE  the first of this round's, of which each butterfly takes N_EACH

INLINE void STEP(Value* v, Share share) {
  if (IS_STREAMED(share.tile->POINTER)) return;
  UNROLL
  for (uint line = 0; line < N_EACH; ++line) {
    const uint position = FIRST_LINE + share.first * N_EACH + line;
    PREFETCH(share.tile->POINTER + share.tile->ahead.POINTER + EVALUATE(LINES));
  }
}
