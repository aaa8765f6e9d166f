#include "plan/separable.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <papilio/error.hpp>

#include "plan/cooley_tukey.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t max_rank = 64;
constexpr std::size_t max_axes = 8;

}  // namespace

void check_length(std::size_t length, std::size_t axis) {
  constexpr std::size_t longest = std::size_t{1} << 30;
  // Bluestein's filter is computed on the host, in some 150 bytes per point.
  constexpr std::size_t longest_rough = std::size_t{1} << 26;
  const bool rough = length > 0 && rough_part(length, largest_direct_prime) > 1;
  if (length <= (rough ? longest_rough : longest)) return;
  throw InvalidArgument(
      fmt::format("shape needs a transform of length {} on axis {}; the limit is 2^30, or 2^26 "
                  "with a prime factor above {}",
                  length, axis, largest_direct_prime));
}

Sizes checked_axes(const Sizes& shape, const std::vector<int>& axes) {
  const auto rank = std::ssize(shape);
  if (shape.empty() || shape.size() > max_rank) {
    throw InvalidArgument(fmt::format("shape has {} axes, but must have 1 to {}", rank, max_rank));
  }
  if (axes.empty() || axes.size() > max_axes) {
    throw InvalidArgument(
        fmt::format("axes names {} axes, but must name 1 to {}", axes.size(), max_axes));
  }
  Sizes chosen;
  for (const int axis : axes) {
    if (axis < -rank || axis >= rank) {
      throw InvalidArgument(fmt::format("axes has {}, but shape has {} axes", axis, rank));
    }
    const auto index = static_cast<std::size_t>(axis < 0 ? axis + rank : axis);
    if (std::ranges::count(chosen, index) > 0) {
      throw InvalidArgument(fmt::format("axes names axis {} twice", index));
    }
    check_length(shape[index], index);
    chosen.push_back(index);
  }
  make_array(Memory::input, {}, shape);  // Refuses an empty or an oversized one.
  return chosen;
}

Sizes innermost_first(const Sizes& axes, const Array& array) {
  Sizes ordered = array.axes_outwards();
  std::erase_if(ordered, [&](std::size_t axis) { return std::ranges::count(axes, axis) == 0; });
  return ordered;
}

Course join_axes(std::vector<AxisTransform> axes, const Array& array, Direction direction,
                 const Style& style) {
  std::vector<Line> lines;
  for (AxisTransform& each : axes) {
    for (const std::size_t inner : array.axes_outwards()) {
      if (inner == each.axis) break;
      each.line.inner *= array.shape[inner];
    }
    if (array.shape[each.axis] == 1) each.line.inner = 1;
    each.line.mirrors = each.line.real && direction == Direction::forward;
    lines.push_back(each.line);
  }
  const std::vector<Cut> cuts = choose_cuts(lines, product(array.shape), style);

  Course joined;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    Course course = axes[i].build(cuts[i]);
    if (direction == Direction::inverse) {
      course.first().begin_with({Conjugate{}});
      course.last().end_with({Conjugate{}});
    }
    for (const Leg& leg : course.legs) {
      if (&leg != &course.legs.front() || !cuts[i].joins) joined.legs.emplace_back();
      joined.legs.back().insert(joined.legs.back().end(), leg.begin(), leg.end());
    }
    joined.gain *= course.gain;
    joined.needs_range = joined.needs_range || cuts[i].convolves;
  }
  if (direction == Direction::forward) return joined;
  joined.legs = transposed(joined.legs);
  for (Leg& leg : joined.legs) std::ranges::for_each(leg, put_own_twiddles_first);
  return joined;
}

Ends ends_of(const Course& course, Array input, Array output, const Request& request) {
  if (request.direction == Direction::inverse) std::swap(input, output);
  input.memory = Memory::input;
  output.memory = Memory::output;
  const bool widens = course.needs_range && input.type.scalar_bytes() == 2;
  return {input, output, request.placement, widens ? Scalar::f32 : input.type.scalar};
}

}  // namespace papilio::detail
