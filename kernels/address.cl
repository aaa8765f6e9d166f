// Where a load or a store finds each value.
//
//   LOADS        the direction
//   PARTS        1 moves one part of each value, and 2 both, where they are neighbours
//   PART         which one: 0 for the real part and 1 for the imaginary
//   OFFSET       layout: the offset in scalars, apart from that of the position
//   ALONG        layout: the index on an axis that is not laid out evenly; often empty
//   VIEW         maps that index to a position, with VIEW_SETTINGS; see views.cl
//   POSITIONS    layout of `position`: its offset
//   SHIFT        from the real part to this one
//   BOUNDS       a list of BELOW(layout, limit) and FROM(layout, floor); outside them nothing is
//   moved EDGES        a list of BELOW(layout, FILLED(dimension)), for a partial tile

INLINE Index NAMED(offset)(Point at) { return EVALUATE(OFFSET); }

INLINE Index NAMED(offset_along)(Point at) {
  const View view = {VIEW_SETTINGS};
  const Index seen = SEEN(view, EVALUATE(ALONG), PART, at).position;
  const Index position = view.reversed ? view.extent - 1 - seen : seen;
  return EVALUATE(POSITIONS) + SHIFT;
}

INLINE bool NAMED(exists)(Point at) {
  const View view = {VIEW_SETTINGS};
  const Index index = EVALUATE(ALONG);
  return (LOADS || !repeats_another(view, index)) && SEEN(view, index, PART, at).exists;
}

INLINE bool NAMED(is_filled)(Point at) { return true EDGES; }

INLINE bool NAMED(is_in_bounds)(Point at) { return true BOUNDS; }

INLINE bool NAMED(is_inside)(Point at) { return NAMED(exists)(at) && NAMED(is_in_bounds)(at); }
