#include "plan/dft.hpp"

#include "plan/bluestein.hpp"
#include "plan/cooley_tukey.hpp"
#include "plan/halfcomplex.hpp"
#include "plan/rader.hpp"

namespace papilio::detail {
namespace {

/// The first `outputs` bins of a DFT of `length` points, within one tile.
Leg dft_in_tile(std::size_t axis, std::size_t length, std::size_t outputs, bool strided,
                const Style& style) {
  Leg leg;
  if (rough_part(length, largest_direct_prime) == 1) {
    leg = {cooley_tukey(axis, {length}, 0, strided, style)};
  } else if (suits_rader(length, style)) {
    leg = rader(axis, length, style);
  } else {
    leg = bluestein(axis, length, outputs, {bluestein_length(length, outputs, style)}, style);
  }
  leg.back().target.count = outputs;
  return leg;
}

/// Makes `leg` the first piece of a longer DFT, whose input has `pieces`.
Leg as_first_piece(Leg leg, const Sizes& pieces) {
  for (Sweep& sweep : leg) {
    sweep.pieces = pieces;
    sweep.source.pieces = sweep.target.pieces = falling_weights(pieces);
  }
  leg.front().source.extent = leg.back().target.extent = product(pieces);
  return leg;
}

std::vector<Leg> long_bluestein(std::size_t axis, std::size_t length, std::size_t outputs,
                                const Cut& cut, const Style& style) {
  std::vector<Leg> legs;
  for (const Sweep& sweep : bluestein(axis, length, outputs, cut.pieces, style))
    legs.push_back({sweep});
  return legs;
}

/// A real DFT of even length: a complex one of its neighbours in pairs, and then a split.
Leg packed_dft(std::size_t axis, std::size_t length, bool strided, const Style& style) {
  const std::size_t half = length / 2;
  Leg leg = dft_in_tile(axis, half, half, strided, style);
  Port& source = leg.front().source;
  source.paired = true;
  source.count = length;
  for (std::size_t& weight : source.digits) weight *= 2;

  Sweep split = copy_at(leg.back(), leg.back().target);
  split.turns = {{.actions = {{Split{length}, {.digits = {1}}}}, .hold = Hold::pair}};
  split.target.count = half + 1;
  leg.push_back(split);
  return leg;
}

void see_through(Port& port, const View& view, bool paired) {
  port.complex = false;
  port.paired = paired;
  port.extent = view.extent;
  port.view = view;
}

}  // namespace

void Course::load_real(const View& view, bool paired) {
  Sweep& sweep = first();
  View packed = view;
  if (sweep.source.paired) packed.step = sweep.source.pieces[0];
  see_through(sweep.source, packed, paired || sweep.source.paired);
  if (view.has_weights()) sweep.begin_with({Weigh{packed}, position(sweep, sweep.source)});
}

void Course::store_real(const View& view, bool paired) {
  Sweep& sweep = last();
  see_through(sweep.target, view, paired);
  if (view.has_weights()) sweep.end_with({Weigh{view}, position(sweep, sweep.target)});
}

Course complex_dft(std::size_t axis, std::size_t length, const Cut& cut, const Style& style) {
  if (cut.convolves) return {long_bluestein(axis, length, length, cut, style)};
  const std::size_t first = cut.pieces.front();
  const Leg leg = dft_in_tile(axis, first, first, cut.pieces.size() > 1, style);
  Course course{{as_first_piece(leg, cut.pieces)}};
  course.last().target.pieces = rising_weights(cut.pieces);
  for (std::size_t piece = 1; piece < cut.pieces.size(); ++piece) {
    course.legs.push_back({cooley_tukey(axis, cut.pieces, piece, true, style)});
  }
  return course;
}

RealDft real_dft(std::size_t axis, std::size_t length, const Cut& cut, Direction direction,
                 const Style& style, Symmetry symmetry) {
  const bool in_pieces = !cut.convolves && cut.pieces.size() > 1;
  const std::size_t first = in_pieces ? cut.pieces.front() : length;
  const std::size_t kept = first / 2 + 1;
  const bool packs = !cut.convolves && first % 2 == 0;

  Course course;
  if (cut.convolves) {
    course.legs = long_bluestein(axis, length, kept, cut, style);
  } else {
    const Leg leg = packs ? packed_dft(axis, first, in_pieces, style)
                          : dft_in_tile(axis, first, kept, in_pieces, style);
    course.legs = {as_first_piece(leg, cut.pieces)};
  }
  course.first().source.complex = false;

  if (packs && direction == Direction::forward) course.gain = 0.5;
  if (!packs && direction == Direction::inverse) {
    // The bins that are left out are made up for by doubling those that have a conjugate.
    Sweep& sweep = course.last();
    const Form bin = in_pieces ? Form{sweep.target.digits} : position(sweep, sweep.target);
    sweep.end_with({Weigh{{.kind = View::hermitian, .length = first, .edge = 0.5}}, bin});
    course.gain = 2;
  }
  if (in_pieces) add_real_pieces(course, cut.pieces, symmetry, style);
  return {course,
          {.kind = View::hermitian,
           .length = length,
           .extent = length / 2 + 1,
           .period = in_pieces ? length / cut.pieces.back() : 0}};
}

}  // namespace papilio::detail
