// Turns LANES runs of WIDTH scalars, as memory holds them, into WIDTH vectors of LANES; or back.
// Parting the even scalars from the odd ones rotates the bits of their index by one place.
//
//   LOADS  the direction
//   WIDTH  a power of two
//   IN_BLOCKS  whether run.cl needs this at all

#if IN_BLOCKS

#if LANES == 2
#define ZIP(a, b) (Lanes)(a, b)
#elif LANES == 4
#define ZIP(a, b) ((Lanes)(a, b)).s0213
#elif LANES == 8
#define ZIP(a, b) ((Lanes)(a, b)).s04152637
#else
#define ZIP(a, b) ((Lanes)(a, b)).s08192a3b4c5d6e7f
#endif

INLINE void NAMED(transpose)(Lanes* block) {
  UNROLL
  for (uint done = 1; done < WIDTH; done *= 2) {
    Lanes next[WIDTH];
    UNROLL
    for (uint w = 0; w < WIDTH / 2; ++w) {
#if LOADS
      next[w] = (Lanes)(block[2 * w].even, block[2 * w + 1].even);
      next[w + WIDTH / 2] = (Lanes)(block[2 * w].odd, block[2 * w + 1].odd);
#else
      next[2 * w] = ZIP(block[w].lo, block[w + WIDTH / 2].lo);
      next[2 * w + 1] = ZIP(block[w].hi, block[w + WIDTH / 2].hi);
#endif
    }
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) block[w] = next[w];
  }
}

#endif
