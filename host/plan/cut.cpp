#include "plan/cut.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "plan/bluestein.hpp"
#include "plan/rader.hpp"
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
  Sizes
      pieces;  ///< One for each line that it touches. None for a line that is convolved by itself.
  double cost = std::numeric_limits<double>::infinity();
};

/// What the sweeps over one piece ask of a tile.
struct Demand {
  std::size_t values = 1;  ///< In its largest array.
  std::size_t stored = 1;  ///< Along its axis, during the sweeps along the others.
  Exchange exchange = Exchange::in_place;
  double cost = 0;  ///< In copies, beyond that of an ordinary pass.
};

Demand demand_of(const Line& line, std::size_t piece, bool is_first, const Style& style) {
  const bool real = line.real && is_first;
  const bool packs = real && piece % 2 == 0;
  const std::size_t length = packs ? piece / 2 : piece;
  const std::size_t kept = real ? piece / 2 + 1 : piece;
  Demand demand{.values = std::max(length, kept),
                .stored = piece == line.length ? line.stored : piece,
                .exchange = packs         ? Exchange::reshaped
                            : line.viewed ? Exchange::staged
                                          : Exchange::in_place,
                .cost = real && !packs ? 0.3 : 0};
  if (rough_part(length, largest_direct_prime) == 1) {
    for (const std::size_t radix : style.radices(length, piece != line.length)) {
      demand.cost += radix > style.max_radix ? 0.06 : 0.04;
    }
    return demand;
  }
  if (suits_rader(length, style))
    return {demand.values, demand.stored, Exchange::two_arrays, demand.cost + 0.8};
  return {bluestein_length(length, packs ? length : kept, style), demand.stored,
          std::max(demand.exchange, Exchange::staged), demand.cost + 1.5};
}

Line padded_line(const Line& line, const Style& style) {
  const std::size_t outputs = line.real ? line.length / 2 + 1 : line.length;
  return {bluestein_length(line.length, outputs, style), line.inner, false};
}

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
        const Line& line = lines_[from.line];
        if (rough_part(from.rest, largest_direct_prime) > 1) {
          choice.cost = convolution_cost(line) + best(start_of(from.line + 1)).cost;
        }
        extend(from, from, {}, {}, choice);
      }
      best_[from] = std::move(choice);
    }
    return best_[from];
  }

 private:
  /// All but one of its passes come twice, on arrays that are two or three times as large.
  [[nodiscard]] double convolution_cost(const Line& line) const {
    const std::vector<Line> padded{padded_line(line, style_)};
    Search search(padded, ceil_div(elements_, line.length) * padded[0].length, style_);
    return (line.real ? 4.5 : 3) * search.best(search.start_of(0)).cost;
  }

  /// Tries each piece of the line at `next` in a pass that began at `from` and holds `pieces`.
  void extend(Progress from, Progress next, Sizes pieces, std::vector<Demand> demands,
              Choice& choice) {
    const Line& line = lines_[next.line];
    const bool is_first = next.rest == line.length;
    const std::size_t rough = rough_part(next.rest, largest_direct_prime);
    pieces.emplace_back();
    demands.emplace_back();
    for (const std::size_t piece : divisors(next.rest)) {
      // Later pieces need twiddles between their digits, so only the first can have large primes.
      if ((piece == 1 && next.rest > 1) || piece % rough != 0) continue;
      // A view of a line in pieces reaches beyond the tile, so it must be at the edge of a pass.
      const bool stands_alone = line.viewed && piece != line.length;
      if (stands_alone && pieces.size() > 1) continue;
      // A lone small prime is one round, which needs no local memory.
      const bool indivisible = pieces.size() == 1 && rough == 1 && prime_factors(piece).size() <= 1;
      if (!indivisible && piece > 2 * style_.capacity_bytes / style_.value.bytes()) break;

      pieces.back() = piece;
      demands.back() = demand_of(line, piece, is_first, style_);
      const Tile tile = sketch(from, pieces, demands);
      if (!indivisible && !tile.fits(style_)) continue;
      const Progress later = after(next, piece);
      double cost = widen(tile, style_).cost(style_) + best(later).cost;
      for (const Demand& demand : demands) cost += demand.cost;
      if (cost < choice.cost) choice = {pieces, cost};
      if (piece == next.rest && later.line < lines_.size() && !stands_alone) {
        extend(from, later, pieces, demands, choice);
      }
    }
  }

  /// A pass's data as three dimensions: the columns inside its pieces, the pieces, and the rest.
  [[nodiscard]] Tile sketch(Progress from, const Sizes& pieces,
                            const std::vector<Demand>& demands) const {
    const Line& line = lines_[from.line];
    const std::size_t swept = product(pieces);
    const std::size_t inner = line.inner * line.length / (line.reverses ? pieces[0] : from.rest);
    const std::size_t outer = std::max<std::size_t>(elements_ / inner / swept, 1);
    std::size_t stored = 1;
    for (const Demand& demand : demands) stored *= demand.stored;
    std::size_t values = 0;
    for (const Demand& demand : demands)
      values = std::max(values, stored / demand.stored * demand.values);
    Exchange exchange = pieces.size() > 1 ? Exchange::reshaped : Exchange::in_place;
    for (const Demand& demand : demands) exchange = std::max(exchange, demand.exchange);
    const bool real = line.viewed && (!line.real || from.rest == line.length);
    const std::size_t bytes = real ? style_.value.scalar_bytes() : style_.value.bytes();
    const auto dimension = [&](std::size_t length, std::size_t stride, bool is_swept) {
      return Dimension{length, stride, stride, is_swept};
    };
    return {.dimensions = {dimension(inner, 1, false), dimension(swept, inner, true),
                           dimension(outer, inner * swept, false)},
            .swept_bytes = values * style_.value.bytes(),
            .source_bytes = bytes,
            .target_bytes = bytes,
            .scalar_bytes = bytes,
            .exchange = exchange};
  }

  const std::vector<Line>& lines_;
  std::size_t elements_;
  const Style& style_;
  std::map<Progress, Choice> best_;
};

Cut cut_convolution(const Line& line, std::size_t elements, const Style& style) {
  const Line padded = padded_line(line, style);
  Cut cut = choose_cuts({padded}, ceil_div(elements, line.length) * padded.length, style).front();
  std::ranges::reverse(cut.pieces);
  cut.convolves = true;
  return cut;
}

}  // namespace

std::vector<Cut> choose_cuts(const std::vector<Line>& lines, std::size_t elements,
                             const Style& style) {
  Search search(lines, elements, style);
  std::vector<Cut> cuts(lines.size());
  for (Progress at = search.start_of(0); at.line < lines.size();) {
    const std::size_t first_line = at.line;
    if (search.best(at).pieces.empty()) {
      cuts[at.line] = cut_convolution(lines[at.line], elements, style);
      at = search.start_of(at.line + 1);
      continue;
    }
    for (const std::size_t piece : search.best(at).pieces) {
      cuts[at.line].pieces.push_back(piece);
      if (at.line != first_line) cuts[at.line].joins = true;
      at = search.after(at, piece);
    }
  }
  return cuts;
}

}  // namespace papilio::detail
