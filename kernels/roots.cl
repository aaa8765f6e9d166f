// Looks up complex factors, mostly roots of unity with a row for each power. A long row would not
// stay in cache, so it is stored as two short ones: root(k) = fine(k % SPLIT) * coarse(k / SPLIT).
//
//   TABLE        where the rows start, in scalars
//   N_FINE       entries in a fine row
//   N_COARSE     entries in the coarse row that follows it, or 0
//   REUSED       which later use of the same rows this is, or 0. Were the compiler to see that
//                they are the same, it would keep the entries in registers all the while.
//   SPLIT        a power of two
//   ALONG_LANES  lane l wants k + l. A fine row then holds all its cosines before its sines.

typedef struct __attribute__((packed)) {
  Lanes all;
} NAMED(Unaligned);

INLINE Value NAMED(root)(const Tile* tile, uint row, uint k) {
  TABLE_SPACE const Real* table =
      tile->table + TABLE + REUSED * tile->parameters->zero + row * 2 * (N_FINE + N_COARSE);
  TABLE_SPACE const VECTOR(2)* entries = (TABLE_SPACE const VECTOR(2)*)table;
  const uint fine = N_COARSE ? k % SPLIT : k;
#if ALONG_LANES
  const Value root = value(((TABLE_SPACE const NAMED(Unaligned)*)(table + fine))->all,
                           ((TABLE_SPACE const NAMED(Unaligned)*)(table + N_FINE + fine))->all);
#else
  const Value root = broadcast(entries[fine]);
#endif
  return N_COARSE ? multiply(root, broadcast(entries[N_FINE + k / SPLIT])) : root;
}
