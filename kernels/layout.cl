// Index arithmetic. Every offset, table index and bound is a layout: a list of digits, each cut
// from one counter of a Point and given a stride. docs/architecture.md works through an example.

// It has no padding, which can make NVIDIA's compiler copy all the parameters to the stack.
typedef struct {
  uint butterfly;  // Within the tile.
  uint value;      // Within the butterfly.
  uint lane;
  uint is_second;  // Of a pair: its mirrored digits count backwards.
  const Tile* tile;
} Point;

INLINE Point point(Share share, uint i, uint lane) {
  const uint value = i % share.radix;
  Point at = {dealt_butterfly(share, share.item, i), value, lane, value == 1, share.tile};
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
  at.is_second = false;
  return at;
}

// A pair holds elements k and last - k. In a periodic array, `last` is 0 again.
INLINE Index mirrored(Index k, Index last, bool is_second) { return is_second ? last - k : k; }
INLINE Index wrapped(Index k, Index last, bool is_second) {
  return mirrored(k, last, is_second && k != 0);
}
INLINE Index clamped(Index k, Index last) { return k < last ? k : last; }

#define DIGIT(counter, below, size, stride) +(Index)((counter) / (below) % (size)) * (stride)
// The highest digit needs no remainder, and must not take one: NVIDIA's compiler (NVVM 7.0.1) can
// drop a later division of its result, once unrolling has shown that result to be odd.
#define BUTTERFLY(below, size, stride)                                        \
  +(Index)((below) * (size) < N_BUTTERFLIES ? at.butterfly / (below) % (size) \
                                            : at.butterfly / (below)) *       \
      (stride)
#define VALUE(below, size, stride) DIGIT(at.value, below, size, stride)
#define LANE(below, size, stride) DIGIT(at.lane, below, size, stride)
#define POSITION(below, size, stride) DIGIT((uint)position, below, size, stride)
#define VIEWED(stride) +position*(stride)
#define QUOTIENT(layout, below, size, stride) DIGIT((Unsigned)EVALUATE(layout), below, size, stride)
#define CLAMPED(layout, size, stride) +clamped(EVALUATE(layout), (size)-1) * (stride)
#define MIRRORED(layout, size, stride) \
  +mirrored(EVALUATE(layout), (size)-1, at.is_second) * (stride)
#define WRAPPED(layout, size, stride) +wrapped(EVALUATE(layout), size, at.is_second) * (stride)
#define TILE(dimension, stride) +(Index)at.tile->place.number[dimension] * (stride)
#define EVALUATE(layout) ((Index)0 layout)

#define BELOW(layout, limit) &&EVALUATE(layout) < (Index)(limit)
#define FROM(layout, floor) &&EVALUATE(layout) >= (Index)(floor)
#define FILLED(dimension) at.tile->place.filled[dimension]

// Files that appear once per step name their functions after it.
#define NAMED(function) JOIN(STEP, _##function)
#define NAMED_IN(step, function) JOIN(step, _##function)

// For the steps that follow address.cl. Their offsets are multiples of `unit`.
#define ADDRESS(memory, at, unit)                                                             \
  ((memory) + NAMED(offset)(butterfly_part(at)) / (unit) + NAMED(offset_along)(at) / (unit) + \
   NAMED(offset)(register_part(at)) / (unit))
#define MOVE(held, stored) JOIN(MOVE_, LOADS)(held, stored)
#define MOVE_1(held, stored) held = stored
#define MOVE_0(held, stored) stored = held
