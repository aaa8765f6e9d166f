#include "plan/cut.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "plan/bluestein.hpp"
#include "plan/demand.hpp"

namespace papilio::detail {
namespace {

/// The work that is left: the rest of one line, and the lines after it.
struct Progress {
  std::size_t line = 0;
  std::size_t rest = 1;

  bool operator<(const Progress& other) const {
    return std::tie(line, rest) < std::tie(other.line, other.rest);
  }
};

/// The best pass from some progress, and the cost of finishing from there.
struct Choice {
  /// One for each line that it touches. None for a line that is convolved by itself.
  Sizes pieces;
  double cost = std::numeric_limits<double>::infinity();
};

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
        extend(from, from, {}, choice);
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

  /// Tries each piece of the line at `next` in a pass that began at `from` and has `demands`.
  void extend(Progress from, Progress next, std::vector<Demand> demands, Choice& choice) {
    const Line& line = lines_[next.line];
    const std::size_t rough = rough_part(next.rest, largest_direct_prime);
    demands.emplace_back();
    for (const std::size_t piece : divisors(next.rest)) {
      // Later pieces need twiddles between their digits, so only the first can have large primes.
      if ((piece == 1 && next.rest > 1) || piece % rough != 0) continue;
      if (piece > std::size_t{1} << style_.max_stages) break;
      // A view of a line in pieces reaches beyond the tile, so it must be at the edge of a pass.
      const bool stands_alone = line.viewed && piece != line.length;
      if (stands_alone && demands.size() > 1) continue;
      // A lone small prime is one round, which needs no local memory.
      const bool is_one_round =
          demands.size() == 1 && piece <= largest_direct_prime && prime_factors(piece).size() <= 1;
      if (!is_one_round && piece > 2 * style_.capacity_bytes / style_.value.bytes()) continue;

      demands.back() = demand(next, piece);
      const Tile tile = sketch(lines_[from.line], from.rest, demands, elements_, style_);
      if (!is_one_round && !tile.fits(style_)) continue;
      const Progress later = after(next, piece);
      consider(tile, demands, best(later).cost + objection(from, demands), choice);
      if (piece == next.rest && later.line < lines_.size() && !stands_alone) {
        extend(from, later, demands, choice);
      }
    }
  }

  /// The caller's wish for the first pass outweighs any cost, if it can be met.
  [[nodiscard]] double objection(Progress from, const std::vector<Demand>& demands) const {
    if (!style_.first_pass || from.line > 0 || from.rest < lines_[0].length) return 0;
    std::size_t points = 1;
    for (const Demand& each : demands) points *= each.piece;
    return points == *style_.first_pass ? 0 : 100;
  }

  void consider(const Tile& tile, const std::vector<Demand>& demands, double cost,
                Choice& choice) const {
    cost += launch_cost(style_, elements_);
    for (const Demand& each : demands) cost += each.cost;
    if (cost + 1 >= choice.cost) return;  // No pass takes less than a copy.
    cost += widen(tile, style_).cost(style_);
    if (cost >= choice.cost) return;
    choice = {{}, cost};
    for (const Demand& each : demands) choice.pieces.push_back(each.piece);
  }

  const Demand& demand(Progress at, std::size_t piece) {
    const bool is_first = at.rest == lines_[at.line].length;
    const auto [found, is_new] = demands_.try_emplace({at.line, is_first, piece});
    if (is_new) found->second = demand_of(lines_[at.line], piece, is_first, style_);
    return found->second;
  }

  const std::vector<Line>& lines_;
  std::size_t elements_;
  const Style& style_;
  std::map<Progress, Choice> best_;
  std::map<std::tuple<std::size_t, bool, std::size_t>, Demand> demands_;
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
