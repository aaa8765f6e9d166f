// Index arithmetic. Every offset, table index and bound is a layout: a list of digits, each cut
// from one counter of a Point and given a stride. docs/architecture.md works through an example.

typedef struct {
  uint butterfly;  // Within the tile.
  uint value;      // Within the butterfly.
  uint lane;
  const Place* place;
} Point;

INLINE Point point(Share share, uint i, uint lane) {
  Point at = {dealt_butterfly(share, share.item, i), i % share.radix, lane, &share.tile->place};
  return at;
}

// A point's offset is that of its butterfly plus that of its register. The second is a constant,
// which fits into the instruction when the two are added to a pointer one after the other.
INLINE Point butterfly_part(Point at) {
  at.value = at.lane = 0;
  return at;
}

INLINE Point register_part(Point at) {
  at.butterfly = 0;
  return at;
}

#define DIGIT(counter, below, size, stride) +(Index)((counter) / (below) % (size)) * (stride)
#define BUTTERFLY(below, size, stride) DIGIT(at.butterfly, below, size, stride)
#define VALUE(below, size, stride) DIGIT(at.value, below, size, stride)
#define LANE(below, size, stride) DIGIT(at.lane, below, size, stride)
#define POSITION(below, size, stride) DIGIT(position, below, size, stride)
#define TILE(dimension, stride) +(Index)at.place->number[dimension] * (stride)
#define EVALUATE(layout) ((Index)0 layout)

#define BELOW(layout, limit) &&EVALUATE(layout) < (Index)(limit)
#define FILLED(dimension) at.place->filled[dimension]

// Files that appear once per step name their functions after it.
#define NAMED(function) JOIN(STEP, _##function)

// For the steps that follow address.cl. Their offsets are multiples of `unit`.
#define ADDRESS(memory, at, unit)                                                             \
  ((memory) + NAMED(offset)(butterfly_part(at)) / (unit) + NAMED(offset_along)(at) / (unit) + \
   NAMED(offset)(register_part(at)) / (unit))
#define MOVE(held, stored) JOIN(MOVE_, LOADS)(held, stored)
#define MOVE_1(held, stored) held = stored
#define MOVE_0(held, stored) stored = held
