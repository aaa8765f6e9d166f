// One round: each work-item loads its butterflies, takes them through the steps and stores them.
//
//   RADIX                values per butterfly
//   N_BUTTERFLIES        in the tile
//   N_LOCAL_BUTTERFLIES  per work-item, of which N_HELD are in registers at a time
//   N_JOINED             butterflies that go through the steps together, to share vector accesses
//   BLOCK                consecutive butterflies that go to one work-item
//   LOAD, STEPS          lists of APPLY(step), and of ASIDE(step) to load operands
//   RECALL               likewise, for the activations of a backward round
//   HAS_OPERANDS         it holds a second value for each register
//   BETWEEN              BARRIER where every load must come before any store; else empty

#define APPLY(step) step(v, share);
#define ASIDE(step) step(OPERANDS(v), share);

INLINE void ROUND(const Tile* tile) {
  // The remainder changes nothing, but tells the compiler which digits a work-item can reach.
  // Where it is pinned, no round reuses what another has made of its table entries.
  const PINNED uint item = (uint)get_local_id(0) % GROUP_SIZE;
  UNROLL_ON_GPU
  for (uint done = 0; done < N_LOCAL_BUTTERFLIES; done += N_HELD) {
    Value held[(1 + HAS_OPERANDS) * N_HELD * RADIX];
    UNROLL
    for (uint own = 0; own < N_HELD; own += N_JOINED) {
      const Share share = {tile, item, done + own, RADIX, BLOCK};
      if (is_dealt(share, N_BUTTERFLIES)) {
        // Zero is what lies out of bounds, and the other part of real data.
        Value* v = held + own * RADIX;
        EACH_VALUE (i) v[i] = value(0, 0);
        LOAD;
#if HAS_OPERANDS
        v = OPERANDS(v);
        EACH_VALUE (i) v[i] = value(0, 0);
        RECALL
#endif
      }
    }
    BETWEEN
    UNROLL
    for (uint own = 0; own < N_HELD; own += N_JOINED) {
      const Share share = {tile, item, done + own, RADIX, BLOCK};
      if (is_dealt(share, N_BUTTERFLIES)) {
        Value* v = held + own * RADIX;
        STEPS
      }
    }
  }
}
