// One round: each work-item loads its butterflies, takes them through the steps and stores them.
//
//   RADIX                values per butterfly
//   N_BUTTERFLIES        in the tile
//   N_LOCAL_BUTTERFLIES  per work-item, of which N_HELD are in registers at a time
//   BLOCK                consecutive butterflies that go to one work-item
//   STEPS                a list of APPLY(step) and BARRIER

#define APPLY(step) step(v, share);

INLINE void ROUND(const Tile* tile) {
  // The remainder changes nothing, but tells the compiler which digits a work-item can reach.
  const uint item = (uint)get_local_id(0) % GROUP_SIZE;
  UNROLL_ON_GPU
  for (uint first = 0; first < N_LOCAL_BUTTERFLIES; first += N_HELD) {
    const Share share = {tile, item, first, RADIX, BLOCK, N_BUTTERFLIES};
    Value v[N_HELD * RADIX];
    EACH_VALUE (i) v[i] = value(0, 0);  // For what is out of bounds, and real data's other part.
    STEPS
  }
}
