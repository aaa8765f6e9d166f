#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include <papilio/error.hpp>

#include "plan/cut.hpp"
#include "plan/planner.hpp"
#include "plan/scaling.hpp"

namespace papilio::detail {
namespace {

Sweep hadamard_sweep(const Sizes& pieces, std::size_t piece, const Style& style) {
  Sizes radices = choose_radices(pieces[piece], style.max_radix);
  std::ranges::reverse(radices);
  const Port port =
      plain_port(false, pieces, piece, rising_weights(radices), rising_weights(pieces));
  Sweep sweep{1, pieces, piece, radices, port, {}, port};
  for (std::size_t digit = 0; digit < radices.size(); ++digit) {
    sweep.turns.push_back({digit, {{Pairs{}}}});
  }
  // The digits commute. A GPU takes the lowest, whose values are neighbours, where it is hidden
  // from global memory.
  if (!style.cpu && radices.size() > 2) std::swap(sweep.turns[0], sweep.turns[1]);
  return sweep;
}

}  // namespace

Schedule make_schedule(const Hadamard& problem, const Request& request) {
  if (!std::has_single_bit(problem.size)) {
    throw InvalidArgument(fmt::format("size is {}, but must be a power of two", problem.size));
  }
  if (problem.batch == 0) throw InvalidArgument("batch is 0, but must be at least 1");
  const ElementType type{problem.scalar};
  const Sizes shape{problem.batch, problem.size};
  const Array input = make_array(Memory::input, type, shape);
  const Array output = make_array(Memory::output, type, shape);
  const Style style = choose_style(request, type);

  const Line line{.length = problem.size, .reverses = false};
  const Sizes pieces = choose_cuts({line}, product(shape), style).front().pieces;
  std::vector<Leg> legs;
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    legs.push_back({hadamard_sweep(pieces, piece, style)});
  }
  const long double scale = norm_scale(problem.norm, request.direction, problem.size);
  return route_scaled(legs, {input, output, request.placement, problem.scalar}, {scale, scale},
                      style);
}

}  // namespace papilio::detail
