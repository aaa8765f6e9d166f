#include "plan/halfcomplex.hpp"

#include <span>
#include <utility>

#include "plan/cooley_tukey.hpp"

namespace papilio::detail {
namespace {

/// Puts `port` on the array that is left once `done` of the `stored` pieces are transformed.
void lay_in_rows(Port& port, const Sizes& stored, std::size_t done, Sizes weights, Sizes bin) {
  const std::span digits = std::span(stored).first(done);
  port.complex = false;
  port.paired = true;
  port.extent = product(stored);
  port.pieces = std::move(weights);
  port.viewed_pieces = std::move(bin);
  port.view = {.kind = View::halfcomplex,
               .length = product(digits),
               .extent = product(digits),
               .digits = {digits.begin(), digits.end()}};
}

}  // namespace

void add_real_pieces(Course& course, const Sizes& pieces, Symmetry symmetry, const Style& style) {
  // Symmetric data has its columns in mirrored pairs, whose bins add up to twice one of their
  // parts.
  Sizes stored = pieces;
  if (symmetry == Symmetry::even_or_odd) stored.back() = pieces.back() / 2 + 1;

  for (Sweep& sweep : course.legs.front()) sweep.pieces = stored;
  Sizes bin(pieces.size());
  bin.front() = 1;
  lay_in_rows(course.last().target, stored, 1, falling_weights(stored), bin);

  for (std::size_t piece = 1; piece < pieces.size(); ++piece) {
    const std::size_t done = product(std::span(stored).first(piece));
    const std::size_t rest = product(std::span(stored).subspan(piece + 1));
    const Sizes weights{stored[piece] * rest, rest, 1};
    Sweep sweep = cooley_tukey(course.last().axis, {done, pieces[piece], rest}, 1, true, style);
    sweep.pieces.front() = done / 2 + 1;
    sweep.source.count = stored[piece];
    lay_in_rows(sweep.source, stored, piece, weights, {1, 0, 0});
    if (piece + 1 < pieces.size()) {
      lay_in_rows(sweep.target, stored, piece + 1, weights, {1, done, 0});
      sweep.target.view.period = done;
      const View conjugates{.kind = View::hermitian, .length = sweep.target.view.length};
      sweep.end_with({Weigh{conjugates}, position(sweep, sweep.target)});
    }
    course.legs.push_back({sweep});
  }

  if (symmetry == Symmetry::even_or_odd) {
    const View own_mirrors{.kind = View::even_extension, .length = pieces.back(), .edge = 0.5};
    course.last().begin_with({Weigh{own_mirrors}, {course.last().source.digits}});
    course.gain *= 2;
  }
}

}  // namespace papilio::detail
