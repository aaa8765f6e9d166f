// Turns LANES runs of WIDTH scalars, as memory holds them, into WIDTH vectors of LANES; or back.
// Parting the even scalars from the odd ones rotates the bits of their index by one place.
//
//   FORMAT     of the array; see storage.cl
//   WIDTH      a power of two
//   IN_BLOCKS  whether run.cl needs this at all

typedef JOIN(STORED(FORMAT), LANES) NAMED(Stored);

#if IN_BLOCKS

INLINE void NAMED(transpose)(NAMED(Stored) * block) {
  UNROLL
  for (uint done = 1; done < WIDTH; done *= 2) {
    NAMED(Stored) next[WIDTH];
    UNROLL
    for (uint w = 0; w < WIDTH / 2; ++w) {
#if LOADS
      next[w] = (NAMED(Stored))(block[2 * w].even, block[2 * w + 1].even);
      next[w + WIDTH / 2] = (NAMED(Stored))(block[2 * w].odd, block[2 * w + 1].odd);
#else
      next[2 * w].even = block[w].lo;
      next[2 * w].odd = block[w + WIDTH / 2].lo;
      next[2 * w + 1].even = block[w].hi;
      next[2 * w + 1].odd = block[w + WIDTH / 2].hi;
#endif
    }
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) block[w] = next[w];
  }
}

#endif
