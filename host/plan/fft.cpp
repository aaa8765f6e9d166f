#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>

#include <papilio/error.hpp>

#include "plan/cooley_tukey.hpp"
#include "plan/cut.hpp"
#include "plan/norm.hpp"
#include "plan/planner.hpp"
#include "plan/route.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t max_rank = 8;

/// Which axes are transformed.
std::vector<bool> chosen_axes(const Fft& problem) {
  const auto rank = std::ssize(problem.shape);
  if (problem.shape.empty() || problem.shape.size() > max_rank) {
    throw InvalidArgument(fmt::format("shape has {} axes, but must have 1 to {}", rank, max_rank));
  }
  if (problem.axes.empty()) throw InvalidArgument("axes is empty; name at least one axis");
  std::vector<bool> chosen(problem.shape.size());
  for (const int axis : problem.axes) {
    if (axis < -rank || axis >= rank) {
      throw InvalidArgument(fmt::format("axes has {}, but shape has {} axes", axis, rank));
    }
    const auto index = static_cast<std::size_t>(axis < 0 ? axis + rank : axis);
    if (chosen[index]) throw InvalidArgument(fmt::format("axes names axis {} twice", index));
    if (problem.shape[index] > 0 && !std::has_single_bit(problem.shape[index])) {
      throw InvalidArgument(fmt::format("shape has length {} on axis {}, not a power of two",
                                        problem.shape[index], index));
    }
    chosen[index] = true;
  }
  return chosen;
}

}  // namespace

Schedule make_schedule(const Fft& problem, const Request& request) {
  const std::vector<bool> chosen = chosen_axes(problem);
  const bool forward = request.direction == Direction::forward;
  const ElementType complex{problem.scalar, true};
  const ElementType signal{problem.scalar, !problem.real_input};
  const Array input = dense_array(Memory::input, forward ? signal : complex, problem.shape);
  const Array output = dense_array(Memory::output, forward ? complex : signal, problem.shape);
  const Style style = choose_style(request, complex);

  Sizes axes;
  std::vector<Line> lines;
  std::size_t length = 1;
  for (const std::size_t axis : input.axes_outwards()) {
    if (!chosen[axis]) continue;
    axes.push_back(axis);
    lines.push_back({problem.shape[axis], input.strides[axis]});
    length *= problem.shape[axis];
  }

  std::vector<Leg> legs;
  const std::vector<Cut> cuts = choose_cuts(lines, product(problem.shape), style);
  for (std::size_t i = 0; i < cuts.size(); ++i) {
    for (std::size_t piece = 0; piece < cuts[i].pieces.size(); ++piece) {
      if (piece > 0 || !cuts[i].joins) legs.emplace_back();
      legs.back().push_back(cooley_tukey(axes[i], cuts[i].pieces, piece, style));
    }
  }

  Sweep& first = legs.front().front();
  Sweep& last = legs.back().back();
  first.source.complex = input.type.complex;
  last.target.complex = output.type.complex;
  std::vector<Action>& opening = first.turns.front().actions;
  if (input.type.complex) opening.insert(opening.begin(), {Scale{.at_store = false}});
  last.turns.back().actions.push_back({Scale{}});

  Schedule schedule = route(legs, input, output, request.placement, style);
  const long double sign = forward ? 1 : -1;
  const long double scale = norm_scale(problem.norm, request.direction, length);
  schedule.passes.front().load_scales = {1, sign};
  schedule.passes[legs.size() - 1].store_scales = {scale, sign * scale};
  return schedule;
}

}  // namespace papilio::detail
