// Where a load or a store finds each value.
//
//   OFFSET    layout: the offset in scalars, apart from that of POSITIONS
//   ALONG     layout: the position along an axis that is not laid out evenly; often empty
//   POSITIONS layout of `position`: its offset
//   BOUNDS    a list of BELOW(layout, limit). Outside them loads give zero and stores do nothing.

INLINE Index NAMED(offset)(Point at) { return EVALUATE(OFFSET); }

INLINE Index NAMED(offset_along)(Point at) {
  const uint position = EVALUATE(ALONG);
  return EVALUATE(POSITIONS);
}

INLINE bool NAMED(is_inside)(Point at) { return true BOUNDS; }
