#include "plan/cut.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "plan/tile.hpp"

namespace papilio::detail {
namespace {

/// The work that is left: the rest of one line, and the lines after it.
struct Progress {
  std::size_t line = 0;
  std::size_t rest = 1;
  auto operator<=>(const Progress&) const = default;
};

/// The best pass from some progress, and the cost of finishing from there.
struct Choice {
  Sizes pieces;  ///< One for each line that it touches.
  double cost = std::numeric_limits<double>::infinity();
};

class Search {
 public:
  Search(const std::vector<Line>& lines, std::size_t elements, const Style& style)
      : lines_(lines), elements_(elements), style_(style) {}

  [[nodiscard]] Progress start_of(std::size_t line) const {
    return {line, line < lines_.size() ? lines_[line].length : 1};
  }

  [[nodiscard]] Progress after(Progress from, std::size_t piece) const {
    return from.rest == piece ? start_of(from.line + 1) : Progress{from.line, from.rest / piece};
  }

  const Choice& best(Progress from) {
    if (!best_.contains(from)) {
      Choice choice;
      if (from.line == lines_.size()) {
        choice.cost = 0;
      } else {
        extend(from, from, {}, choice);
      }
      best_[from] = std::move(choice);
    }
    return best_[from];
  }

 private:
  /// Tries each piece of the line at `next` in a pass that began at `from` and holds `pieces`.
  void extend(Progress from, Progress next, Sizes pieces, Choice& choice) {
    pieces.push_back(1);
    for (const std::size_t piece : divisors(next.rest)) {
      if (piece == 1 && next.rest > 1) continue;
      pieces.back() = piece;
      const Tile tile = sketch(from, pieces);
      // A lone prime is one round, which needs no local memory.
      const bool indivisible = pieces.size() == 1 && prime_factors(piece).size() <= 1;
      if (!indivisible && !tile.fits(style_)) continue;
      const Progress later = after(next, piece);
      const double cost = widen(tile, style_).cost(style_) + best(later).cost;
      if (cost < choice.cost) choice = {pieces, cost};
      if (piece == next.rest && later.line < lines_.size()) extend(from, later, pieces, choice);
    }
  }

  /// A pass's data as three dimensions: the columns inside its pieces, the pieces, and the rest.
  [[nodiscard]] Tile sketch(Progress from, const Sizes& pieces) const {
    const Line& line = lines_[from.line];
    const std::size_t swept = product(pieces);
    const std::size_t inner = line.inner * line.length / (line.reverses ? pieces[0] : from.rest);
    const std::size_t outer = std::max<std::size_t>(elements_ / inner / swept, 1);
    const std::size_t parts = style_.value.complex ? 2 : 1;
    const auto dimension = [&](std::size_t length, std::size_t stride, bool is_swept) {
      return Dimension{length, stride * parts, stride * parts, is_swept};
    };
    return {.dimensions = {dimension(inner, 1, false), dimension(swept, inner, true),
                           dimension(outer, inner * swept, false)},
            .swept_bytes = swept * style_.value.bytes(),
            .source_parts = parts,
            .target_parts = parts,
            .sweeps = pieces.size()};
  }

  const std::vector<Line>& lines_;
  std::size_t elements_;
  const Style& style_;
  std::map<Progress, Choice> best_;
};

}  // namespace

std::vector<Cut> choose_cuts(const std::vector<Line>& lines, std::size_t elements,
                             const Style& style) {
  Search search(lines, elements, style);
  std::vector<Cut> cuts(lines.size());
  for (Progress at = search.start_of(0); at.line < lines.size();) {
    const std::size_t first_line = at.line;
    for (const std::size_t piece : search.best(at).pieces) {
      cuts[at.line].pieces.push_back(piece);
      if (at.line != first_line) cuts[at.line].joins = true;
      at = search.after(at, piece);
    }
  }
  return cuts;
}

}  // namespace papilio::detail
