// Turns LANES runs of WIDTH scalars, as memory holds them, into WIDTH vectors of LANES; or back.
// Parting the even scalars from the odd ones rotates the bits of their index by one place.
//
//   FORMAT     of the array; see storage.cl
//   WIDTH      a power of two
//   IN_BLOCKS  whether run.cl needs this at all

typedef JOIN(STORED(FORMAT), LANES) NAMED(Stored);

#if IN_BLOCKS
typedef union {
  NAMED(Stored) all[2];
  STORED(FORMAT) each[2 * LANES];
} NAMED(Scalars);

// A load takes every other scalar of a and b, from the first or the second. A store interleaves
// their first or their second halves. Compilers make one shuffle of this, and two of swizzles.
INLINE NAMED(Stored) NAMED(pick)(NAMED(Stored) a, NAMED(Stored) b, uint second) {
  NAMED(Scalars) from = {{a, b}}, to;
  UNROLL
  for (uint lane = 0; lane < LANES; ++lane)
    to.each[lane] =
        from.each[LOADS ? 2 * lane + second : lane % 2 * LANES + (second * LANES + lane) / 2];
  return to.all[0];
}

INLINE void NAMED(reverse)(NAMED(Stored) * block) {
  UNROLL
  for (uint w = 0; w < WIDTH; ++w) {
    NAMED(Scalars) from = {{block[w]}}, to;
    UNROLL
    for (uint lane = 0; lane < LANES; ++lane) to.each[lane] = from.each[LANES - 1 - lane];
    block[w] = to.all[0];
  }
}

INLINE void NAMED(transpose)(NAMED(Stored) * block) {
  UNROLL
  for (uint done = 1; done < WIDTH; done *= 2) {
    NAMED(Stored) next[WIDTH];
    UNROLL
    for (uint w = 0; w < WIDTH / 2; ++w) {
#if LOADS
      next[w] = NAMED(pick)(block[2 * w], block[2 * w + 1], 0);
      next[w + WIDTH / 2] = NAMED(pick)(block[2 * w], block[2 * w + 1], 1);
#else
      next[2 * w] = NAMED(pick)(block[w], block[w + WIDTH / 2], 0);
      next[2 * w + 1] = NAMED(pick)(block[w], block[w + WIDTH / 2], 1);
#endif
    }
    UNROLL
    for (uint w = 0; w < WIDTH; ++w) block[w] = next[w];
  }
}

#endif
