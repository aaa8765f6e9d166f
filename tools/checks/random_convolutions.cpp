#include <algorithm>

#include "checks/convolutions.hpp"
#include "checks/random.hpp"

namespace papilio::checks {
namespace {

/// A few, about as many as there are values, or more.
std::size_t random_tap_count(Dice& dice, std::size_t values) {
  const std::size_t few = dice.any_length(dice.pick<std::size_t>({1, 3, 9, 40}));
  return dice.pick({few, few, few, values, dice.any_length(values), dice.any_length(3 * values)});
}

Convolution draw_convolution(Dice& dice, const DeviceLimits& limits) {
  Convolution problem{
      .shape = random_shape(dice),
      .mode = dice.pick({Mode::full, Mode::same, Mode::valid, Mode::causal, Mode::circular}),
      .correlate = dice.one_in(3),
      .scalar = random_scalar(dice, limits),
      .complex = dice.one_in(2)};
  problem.axes = random_axes(dice, problem.shape.size());
  if (dice.one_in(6)) {  // One axis that is long enough for many blocks.
    std::size_t& length = problem.shape[problem.axes.front()];
    length = dice.any_length((std::size_t{1} << 17) / product(problem.shape) * length);
  }

  problem.filter_shape = problem.shape;
  for (std::size_t& length : problem.filter_shape) length = dice.pick<std::size_t>({1, length});
  const bool may_be_longer = problem.mode != Mode::circular && dice.one_in(3);
  for (const int axis : problem.axes) {
    const std::size_t values = problem.shape[axis];
    std::size_t taps = random_tap_count(dice, values);
    if (!may_be_longer) taps = std::min(taps, values);
    // One array must cover the other.
    if (may_be_longer && problem.mode == Mode::valid) taps = std::max(taps, values);
    problem.filter_shape[axis] = taps;
  }
  return problem;
}

}  // namespace

Convolution random_convolution(Dice& dice, const DeviceLimits& limits) {
  Convolution problem = draw_convolution(dice, limits);
  while (output_layout(problem).count() < fewest_values) problem = draw_convolution(dice, limits);
  return problem;
}

}  // namespace papilio::checks
