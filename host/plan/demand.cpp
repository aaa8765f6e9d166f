#include "plan/demand.hpp"

#include <algorithm>
#include <cmath>

#include "plan/bluestein.hpp"
#include "plan/rader.hpp"

namespace papilio::detail {
namespace {

double cost_of_rounds(const Line& line, std::size_t piece, std::size_t length, bool is_first,
                      const Style& style) {
  double cost = 0;
  for (const std::size_t radix : style.radices(length, piece != line.length)) {
    cost += style.walks ? 0.25 : radix > style.max_radix ? 0.06 : 0.04;
  }
  // The outer passes of a convolution come twice, so they had better need no local memory.
  const bool is_outer = !line.reverses && !line.learned && !is_first;
  if (is_outer && !style.cpu && piece > style.max_radix) cost += 0.08;
  return cost;
}

}  // namespace

Demand demand_of(const Line& line, std::size_t piece, bool is_first, const Style& style) {
  const bool real = line.real && is_first;
  const bool packs = real && piece % 2 == 0;
  const std::size_t length = packs ? piece / 2 : piece;
  const std::size_t kept = real ? piece / 2 + 1 : piece;
  Demand demand{piece, std::max(length, kept), piece == line.length ? line.stored : piece};
  if (line.viewed) demand.exchange = packs ? Exchange::reshaped : Exchange::staged;
  if (real && !packs) demand.cost = 0.3;
  // The more matrices a work-item keeps, the fewer work-items there are to hide its waits.
  if (style.walks) demand.cost = 0.0005 * std::pow(std::log2(piece), 3);

  if (rough_part(length, largest_direct_prime) == 1) {
    demand.cost += cost_of_rounds(line, piece, length, is_first, style);
  } else if (suits_rader(length, style)) {
    demand.exchange = Exchange::two_arrays;
    demand.cost += 0.8;
  } else {
    demand.values = bluestein_length(length, packs ? length : kept, style);
    demand.exchange = std::max(demand.exchange, Exchange::staged);
    demand.cost += 1.5;
  }
  return demand;
}

Tile sketch(const Line& line, std::size_t rest, std::span<const Demand> demands,
            std::size_t elements, const Style& style) {
  std::size_t swept = 1;
  std::size_t stored = 1;
  Exchange exchange = demands.size() > 1 ? Exchange::reshaped : Exchange::in_place;
  for (const Demand& demand : demands) {
    swept *= demand.piece;
    stored *= demand.stored;
    exchange = std::max(exchange, demand.exchange);
  }
  std::size_t values = 0;
  for (const Demand& demand : demands) {
    values = std::max(values, stored / demand.stored * demand.values);
  }

  const bool mirrors = line.mirrors && rest < line.length && rest == demands[0].piece;
  const std::size_t inner = line.inner * line.length / (line.reverses ? demands[0].piece : rest);
  const std::size_t outer = std::max<std::size_t>(elements / inner / swept, 1);
  const bool real = line.viewed && (!line.real || rest == line.length);
  const std::size_t bytes = real ? style.value.scalar_bytes() : style.value.bytes();
  return {.dimensions = {{inner, {1, 1}, false, !line.learned || line.inner > 1 || inner == 1},
                         {swept, {inner, inner}, true},
                         {outer, {inner * swept, inner * swept}}},
          .swept_bytes = values * style.value.bytes(),
          .source_bytes = bytes,
          .target_bytes = bytes,
          .scalar_bytes = bytes,
          .exchange = exchange,
          .mirrors = mirrors,
          .turns = style.walks ? style.radices(swept, false).size() : 1};
}

}  // namespace papilio::detail
