// Views let a complex FFT read or write an array that is not simply its input or output: real data
// in another order, half of a spectrum, a symmetric extension. Each maps an index of the transform,
// and the real (0) or imaginary (1) part, to a position in the array and a weight.

typedef struct {
  Index length;  // Of the transform.
  Index extent;  // Of the array.
  Index step;    // Where a value packs two real inputs: from the index of one to that of the other.
  Index period;  // The product of the earlier pieces, where a real transform has any; else 0.
  bool reversed;
  bool alternating;  // Odd positions change sign.
  Real edge;         // The weight of the ends.
  uint list;         // Where `listed` finds its positions in the table, in words.
} View;

typedef struct {
  Index position;
  Real weight;
  bool exists;
} Spot;

INLINE Spot spot(Index position, Real weight) {
  Spot result = {position, weight, true};
  return result;
}

INLINE Spot unless(bool is_zero, Spot result) {
  result.exists = !is_zero;
  return result;
}

INLINE bool is_end(View view, Index i) { return i == 0 || 2 * i == view.length; }
INLINE bool is_past_half(View view, Index i) { return i > view.length / 2; }
INLINE Index folded(View view, Index i) { return is_past_half(view, i) ? view.length - i : i; }

#define DEFINE_VIEW(name) INLINE Spot name(View view, Index i, uint part, const Tile* tile)

// The first half of the spectrum of real data stands for all of it.
DEFINE_VIEW(hermitian) {
  const Real inner = part && is_past_half(view, i) ? -1 : 1;
  return spot(folded(view, i), !is_end(view, i) ? inner : part ? 0 : view.edge);
}

// The same in as many scalars as the data: the real parts and then, backwards, the imaginary ones.
DEFINE_VIEW(halfcomplex) {
  const Index bin = folded(view, i);
  return unless(part && is_end(view, i), spot(part ? view.length - bin : bin, 1));
}

// a b c d as a b c d c b, for a DCT-I.
DEFINE_VIEW(even_extension) { return spot(folded(view, i), is_end(view, i) ? view.edge : 1); }

// a b as 0 a b 0 -b -a, for a DST-I.
DEFINE_VIEW(odd_extension) {
  return unless(is_end(view, i), spot(folded(view, i) - 1, is_past_half(view, i) ? -1 : 1));
}

// a b c d e as a c e d b: Makhoul's order for a DCT-II.
DEFINE_VIEW(evens_then_odds) {
  return spot(2 * i < view.length ? 2 * i : 2 * (view.length - i) - 1, 1);
}

// The same order undone.
DEFINE_VIEW(interleaved) { return spot(i & 1 ? view.length - 1 - (i >> 1) : i >> 1, 1); }

// Real parts from the front and imaginary parts from the back, as a DCT-II leaves them.
DEFINE_VIEW(from_both_ends) {
  return unless(part && i == 0, spot(part ? view.length - i : i, i == 0 ? view.edge : 1));
}

// Real parts upwards and imaginary parts downwards, as a DCT-IV of odd length leaves them.
DEFINE_VIEW(from_the_middle) {
  const Index position = view.length / 2 + (part ? -folded(view, i) : folded(view, i));
  return unless(part && i == 0, spot(position, !part && is_past_half(view, i) ? -1 : 1));
}

// a b c d as a + di, c + bi, for a DCT-IV.
DEFINE_VIEW(evens_with_odds) { return spot(part ? view.extent - 1 - 2 * i : 2 * i, 1); }

// The array over and over, from its element `length` on.
DEFINE_VIEW(periodic) { return spot((Unsigned)(i + view.length) % view.extent, 1); }

// Any order, from the table.
DEFINE_VIEW(listed) { return spot(((TABLE_SPACE const uint*)tile->table)[view.list + i], 1); }

DEFINE_VIEW(identity) { return spot(i, 1); }

// A real transform computes two columns of its spectrum whole. Only their first halves are stored.
INLINE bool repeats_another(View view, Index i) {
  if (view.period == 0) return false;
  const Index column = (uint)i % (uint)view.period;
  return is_past_half(view, i) && (column == 0 || 2 * column == view.period);
}

// For the steps that have the constants VIEW and VIEW_SETTINGS.
#define SEEN(view, i, part, at) VIEW(view, (i) + (part) * (view).step, part, (at).tile)
