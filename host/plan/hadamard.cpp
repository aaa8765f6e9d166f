#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "plan/check_range.hpp"
#include "plan/cut.hpp"
#include "plan/paley.hpp"
#include "plan/planner.hpp"
#include "plan/scaling.hpp"

namespace papilio::detail {
namespace {

using Units = std::vector<std::int8_t>;  // Each 1 or -1.

void check_entries(std::string_view name, const Units& entries) {
  const auto bad = std::ranges::find_if(entries, [](int entry) { return std::abs(entry) != 1; });
  if (bad == entries.end()) return;
  throw InvalidArgument(fmt::format("{} has {} at index {}, but may have only 1 and -1", name,
                                    int{*bad}, bad - entries.begin()));
}

/// The order of the matrix that mixes the runs of a group, which the caller knows as `name`.
std::size_t outer_order(const Hadamard& problem, std::size_t group, std::string_view name) {
  if (problem.outer.empty()) {
    if (const auto order = least_outer_order(group)) return *order;
    throw InvalidArgument(fmt::format(
        "{} is {}, but must be a power of two times the order of a Hadamard matrix, such as 12, 20 "
        "or 28; for an order that papilio cannot construct, give the matrix as outer",
        name, group));
  }
  const auto order = static_cast<std::size_t>(std::sqrt(problem.outer.size()));
  if (order * order != problem.outer.size() || order > max_outer_order) {
    throw InvalidArgument(
        fmt::format("outer has {} entries, but must be square and of order {} at most",
                    problem.outer.size(), max_outer_order));
  }
  if (group % order != 0 || !std::has_single_bit(group / order)) {
    throw InvalidArgument(fmt::format(
        "{} is {}, but must be a power of two times {}, the order of outer", name, group, order));
  }
  check_entries("outer", problem.outer);
  return order;
}

/// Up to a factor, that is the transpose.
Units inverse_of(const Units& matrix, std::size_t order) {
  Units transpose(matrix.size());
  for (std::size_t row = 0; row < order; ++row) {
    const std::int8_t* entries = &matrix[row * order];
    for (std::size_t other = 0; other < order; ++other) {
      transpose[other * order + row] = entries[other];
      if (other < row &&
          std::inner_product(entries, entries + order, &matrix[other * order], 0) != 0) {
        throw InvalidArgument(fmt::format(
            "rows {} and {} of outer are not orthogonal, so this plan runs only forward", other,
            row));
      }
    }
  }
  return transpose;
}

/// From the lowest digit to the highest, which is the matrix's if `order` is above 1.
Sizes radices_of(std::size_t piece, std::size_t order, const Style& style) {
  if (piece == order) return {order};
  // The other rounds reach memory in runs of the lowest digit, which narrow values need long.
  const bool is_narrow = !style.cpu && style.values_per_item > 16 && piece >= 256;
  const std::size_t lowest =
      is_narrow ? std::gcd(piece / order, std::bit_floor(style.max_radix)) : 1;
  Sizes radices = choose_radices(piece / order / lowest, style.max_radix);
  radices.push_back(lowest);
  std::ranges::reverse(radices);
  radices.push_back(order);
  std::erase(radices, 1);
  return radices;
}

Sweep hadamard_sweep(const Sizes& pieces, std::size_t piece, std::size_t order, const Outer& outer,
                     const Style& style) {
  const Sizes radices = radices_of(pieces[piece], order, style);
  const Port port =
      plain_port(false, pieces, piece, rising_weights(radices), rising_weights(pieces));
  Sweep sweep{1, pieces, piece, radices, port, {}, port};
  for (std::size_t digit = 0; digit < radices.size(); ++digit) {
    sweep.turns.push_back({digit, {{Pairs{}}}});
  }
  if (order > 1) sweep.turns.back().actions = {{outer}};
  // The digits commute. A GPU takes the lowest, whose values are neighbours, where it is hidden
  // from global memory.
  if (!style.cpu && radices.size() > 2) std::swap(sweep.turns[0], sweep.turns[1]);
  return sweep;
}

/// The matrix is in the last piece: with all the rest if that fits a tile, and else by itself.
Sizes cut_group(std::size_t group, std::size_t order, std::size_t elements, const Style& style) {
  if (order > 1 && (group == order || group * style.value.bytes() <= style.capacity_bytes))
    return {group};
  Sizes pieces =
      choose_cuts({{.length = group / order, .reverses = false}}, elements, style).front().pieces;
  if (order > 1) pieces.push_back(order);
  return pieces;
}

std::size_t checked_group(const Hadamard& problem) {
  check_range("batch", problem.batch, 1, max_elements);
  check_range("size", problem.size, 1, max_elements);
  const std::size_t group = problem.group.value_or(problem.size);
  if (group == 0 || problem.size % group != 0) {
    throw InvalidArgument(
        fmt::format("group is {}, but must divide size, {}", group, problem.size));
  }
  const std::size_t signs = problem.signs.size();
  if (signs != 0 && signs != group && signs != problem.size) {
    throw InvalidArgument(
        fmt::format("signs has {} entries, but a row has {} values and a group {}", signs,
                    problem.size, group));
  }
  check_entries("signs", problem.signs);
  return group;
}

}  // namespace

Schedule make_schedule(const Hadamard& problem, const Request& request) {
  const std::size_t group = checked_group(problem);
  const std::size_t order = outer_order(problem, group, problem.group ? "group" : "size");
  const bool forward = request.direction == Direction::forward;
  Outer outer{problem.outer.empty() ? hadamard_matrix(order) : problem.outer};
  if (!forward) outer.entries = inverse_of(outer.entries, order);

  // Groups with the same signs are just more rows.
  const ElementType type{problem.scalar};
  const std::size_t elements =
      make_array(Memory::input, type, {problem.batch, problem.size}).extent().elements;
  const std::size_t row = std::max(group, problem.signs.size());
  const Array input = make_array(Memory::input, type, {elements / row, row});
  const Array output = make_array(Memory::output, type, input.shape);

  Style style = choose_style(request, type);
  if (!style.cpu && type.bytes() == 2) {
    // It takes more such values to fill a vector, and to keep memory busy from few large tiles.
    style.values_per_item = request.tuning.values_per_item.value_or(group > 8192 ? 64 : 32);
  }
  Sizes pieces = cut_group(group, order, elements, style);
  std::vector<Leg> legs(pieces.size());
  if (row > group) pieces.push_back(row / group);
  for (std::size_t piece = 0; piece < legs.size(); ++piece) {
    legs[piece] = {
        hadamard_sweep(pieces, piece, piece + 1 == legs.size() ? order : 1, outer, style)};
  }
  if (!problem.signs.empty()) {
    Sweep& sweep = forward ? legs.front().front() : legs.back().back();
    const Action signs{Signs{std::make_shared<const Units>(problem.signs)},
                       position(sweep, sweep.source)};
    forward ? sweep.begin_with(signs) : sweep.end_with(signs);
  }

  const int lone_entry = order == 1 ? outer.entries.front() : 1;
  const long double scale =
      lone_entry * problem.scale * norm_scale(problem.norm, request.direction, group);
  return route_scaled(legs, {input, output, request.placement, problem.scalar}, {scale, scale},
                      style);
}

}  // namespace papilio::detail
