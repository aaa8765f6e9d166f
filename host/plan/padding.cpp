#include "plan/padding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <fmt/ranges.h>

#include "plan/check_range.hpp"
#include "plan/convolution.hpp"
#include "plan/separable.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t max_length = std::size_t{1} << 28;

/// The index in the full convolution of the first output.
std::size_t first_output(const Convolution& problem, std::size_t n, std::size_t k) {
  if (problem.mode == Mode::same) return (k - 1) / 2;
  if (problem.mode == Mode::valid) return std::min(n, k) - 1;
  return problem.mode == Mode::circular && problem.correlate ? k - 1 : 0;
}

Reach reach_along(const Convolution& problem, std::size_t axis) {
  const std::size_t n = problem.shape[axis];
  const std::size_t k = problem.filter_shape[axis];
  check_range(fmt::format("shape on axis {}", axis), n, 1, max_length);
  check_range(fmt::format("filter_shape on axis {}", axis), k, 1,
              problem.mode == Mode::circular ? n : max_length);
  Reach reach{axis, n, n};
  if (problem.mode == Mode::full) reach.outputs = n + k - 1;
  if (problem.mode == Mode::valid) reach.outputs = std::max(n, k) - std::min(n, k) + 1;
  const std::size_t start = first_output(problem, n, k);
  reach.ahead = std::min(start, n - 1);
  reach.behind = std::min(k - 1 - start, reach.outputs - 1);
  reach.first_tap = problem.correlate ? k - 1 - start - reach.behind : start - reach.ahead;
  return reach;
}

std::vector<Padding> candidates(const Convolution& problem, const Reach& reach, bool packs,
                                const Style& style) {
  const bool circular = problem.mode == Mode::circular;
  const bool is_alone = problem.axes.size() == 1;
  const std::size_t per_value = packs ? 2 : 1;
  std::vector<Padding> found;
  if (circular && rough_part(reach.inputs, 13) == 1) found.push_back({reach, reach.inputs});

  // What wraps round may spoil only the elements beyond the outputs.
  const std::size_t least =
      ceil_div(circular ? reach.inputs + reach.taps() - 1
                        : std::max(reach.outputs + reach.ahead, reach.inputs + reach.behind),
               per_value);
  const std::size_t length = convolution_length(least, style, is_alone || least < 64 ? 1 : 4);
  found.push_back({reach, length, packs, circular, circular ? reach.behind : 0});
  if (circular && !is_alone) return found;

  // Blocks start on whole sectors of memory.
  const std::size_t sector = reach.axis + 1 == problem.shape.size() ? 8 : 1;
  const std::size_t lead = round_up(reach.behind, sector);
  const std::size_t overlap = round_up(lead + reach.ahead, sector);
  const std::size_t longest = std::min(length / 2, style.capacity_bytes / style.value.bytes());
  for (std::size_t block = std::max<std::size_t>(std::bit_ceil(overlap / per_value + 1), 16);
       block <= longest; block *= 2) {
    found.push_back({reach, block, packs, circular, lead, block * per_value - overlap});
  }
  return found;
}

/// Gives the axes their cuts, and returns an estimate of their time.
double cut_and_cost(std::vector<Padding>& axes, Sizes shape, const Style& style) {
  for (const Padding& each : axes) shape[each.reach.axis] = each.length * each.blocks();
  std::vector<Line> lines;
  for (const Padding& each : axes) {
    lines.insert(lines.begin(), {.length = each.length,
                                 .inner = falling_weights(shape)[each.reach.axis],
                                 .reverses = false,
                                 .viewed = each.repeats || each.packs});
  }
  std::size_t passes = 0;
  std::size_t points = 1;
  for (std::size_t i = axes.size(); const Cut& cut : choose_cuts(lines, product(shape), style)) {
    Padding& each = axes[--i];
    each.cut = cut;
    std::ranges::reverse(each.cut.pieces);
    passes += cut.pieces.size() - (cut.joins ? 1 : 0);
    points *= each.length;
  }

  const auto volume = static_cast<double>(product(shape));
  if (passes > 1) {
    const bool has_blocks = std::ranges::any_of(axes, &Padding::hop);
    return has_blocks ? std::numeric_limits<double>::infinity()
                      : volume * 1.1 * static_cast<double>(2 * passes - 1);
  }
  // One pass is bound by its arithmetic, and more so the fewer tiles a compute unit holds.
  const double share =
      static_cast<double>(points * style.value.bytes()) / static_cast<double>(style.capacity_bytes);
  return volume *
         (0.5 + 0.09 * std::log2(points) + 0.3 * static_cast<double>(axes.size() - 1) + share);
}

}  // namespace

std::vector<Reach> reaches_of(const Convolution& problem) {
  const Sizes& shape = problem.shape;
  const Sizes& filter = problem.filter_shape;
  check_range("the number of axes", problem.axes.size(), 1, 3);
  // The lengths are padded, so the limits on those of an FFT do not apply.
  Sizes axes = checked_axes(Sizes(shape.size(), 1), problem.axes);
  std::ranges::sort(axes);
  const auto refuse = [&](std::string_view rule) {
    throw InvalidArgument(fmt::format("filter_shape is ({}) and shape ({}), but {}",
                                      fmt::join(filter, ", "), fmt::join(shape, ", "), rule));
  };
  if (filter.size() != shape.size()) refuse("they must have the same number of axes");

  std::vector<Reach> reaches;
  bool longer = false;
  bool shorter = false;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (std::ranges::binary_search(axes, axis)) {
      reaches.push_back(reach_along(problem, axis));
      longer = longer || filter[axis] > shape[axis];
      shorter = shorter || filter[axis] < shape[axis];
    } else if (filter[axis] != 1 && filter[axis] != shape[axis]) {
      refuse(fmt::format("on axis {} the filter must have the same length or 1", axis));
    }
  }
  if (problem.mode == Mode::valid && longer && shorter)
    refuse("in mode valid one must be at least as long as the other on every axis");
  // The output may be far smaller than either.
  for (const Sizes& lengths : {shape, filter}) make_array(Memory::input, {}, lengths);
  return reaches;
}

std::vector<Padding> choose_paddings(const Convolution& problem, const Style& style) {
  std::vector<std::vector<Padding>> choices{{}};
  for (const Reach& reach : reaches_of(problem)) {
    std::vector<std::vector<Padding>> longer;
    for (const Padding& padding :
         candidates(problem, reach, !problem.complex && choices.front().empty(), style)) {
      for (const auto& choice : choices) longer.emplace_back(choice).push_back(padding);
    }
    choices = std::move(longer);
  }
  std::vector<double> costs;
  costs.reserve(choices.size());
  for (auto& choice : choices) costs.push_back(cut_and_cost(choice, problem.shape, style));
  return choices[static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin())];
}

}  // namespace papilio::detail
