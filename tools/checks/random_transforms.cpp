#include "checks/random.hpp"

#include <algorithm>

namespace papilio::checks {
namespace {

Axes shuffled_axes(Dice& dice, std::size_t rank) {
  const Shape order = dice.permutation(rank);
  return {order.begin(), order.end()};
}

/// Dense, or with the axes in any order and gaps after any of them.
Storage random_storage(Dice& dice, const ArrayLayout& array) {
  Storage storage{.planar = array.type.complex && dice.one_in(4)};
  if (!dice.one_in(3)) return storage;
  storage.strides.resize(array.shape.size());
  auto stride = dice.pick<std::size_t>({1, 1, 2, 3});
  for (const int axis : shuffled_axes(dice, array.shape.size())) {
    storage.strides[axis] = stride;
    stride = stride * array.shape[axis] + dice.pick<std::size_t>({0, 0, 1, 4});
  }
  return storage;
}

/// Fills in the fields that all kinds of problem share.
template <typename Problem>
Problem completed(Dice& dice, const DeviceLimits& limits, Problem problem) {
  do {
    problem.shape = random_shape(dice);
  } while (product(problem.shape) < fewest_values);
  problem.axes = random_axes(dice, problem.shape.size());
  if constexpr (std::is_same_v<Problem, Dct>) {
    for (const int axis : problem.axes) {
      if (problem.type == 1 && problem.shape[axis] == 1) problem.shape[axis] = 2;
    }
  }
  problem.scalar = random_scalar(dice, limits);
  problem.norm = dice.pick({Norm::backward, Norm::ortho, Norm::forward});
  problem.scale = dice.pick({1.0, 1.0, -0.3});

  const Definition dense = define(problem);
  problem.input = random_storage(dice, dense.input);
  problem.output = random_storage(dice, dense.output);
  if constexpr (std::is_same_v<Problem, Rfft>) {
    if (dice.one_in(3)) problem = padded(problem);
  }
  return problem;
}

}  // namespace

AnyTransform random_transform(Dice& dice, const DeviceLimits& limits) {
  const int type = dice.pick({1, 2, 3, 4});
  switch (dice.below(6)) {
    case 0:
      return completed(dice, limits, Dct{.type = type});
    case 1:
      return completed(dice, limits, Dst{.type = type});
    case 2:
    case 3:
      return completed(dice, limits, Rfft{});
    default:
      return completed(dice, limits, Fft{.real_input = dice.one_in(6)});
  }
}

Scalar random_scalar(Dice& dice, const DeviceLimits& limits) {
  const Scalar widest = limits.fp64 ? Scalar::f64 : Scalar::f32;
  return dice.pick(
      {Scalar::f32, Scalar::f32, Scalar::f32, widest, widest, Scalar::f16, Scalar::bf16});
}

Trial random_trial(Dice& dice) {
  return {.in_offset = dice.below(4), .out_offset = dice.below(4), .own_scratch = dice.one_in(2)};
}

Shape random_shape(Dice& dice) {
  constexpr std::size_t most_elements = 1 << 15;
  Shape shape(dice.pick<std::size_t>({1, 2, 2, 2, 3, 3, 4, 6}));
  std::size_t room = most_elements;
  for (const int axis : shuffled_axes(dice, shape.size())) {
    const std::size_t most = std::min(room, dice.pick<std::size_t>({2, 6, 16, 40, 150, 600, 5000}));
    const auto draw = dice.pick({&Dice::any_length, &Dice::prime_length, &Dice::smooth_length});
    shape[axis] = (dice.*draw)(most);
    room /= shape[axis];
  }
  return shape;
}

Axes random_axes(Dice& dice, std::size_t rank) {
  Axes axes = shuffled_axes(dice, rank);
  axes.resize(1 + dice.below(std::min<std::size_t>(rank, 3)));
  return axes;
}

Probes random_probes(Dice& dice, const ArrayLayout& target) {
  Probes probes{.load = !dice.one_in(5)};
  probes.store = !probes.load || !dice.one_in(4);
  probes.stores_real = probes.store && target.type.complex && !target.storage.planar &&
                       target.count() >= fewest_values && dice.one_in(3);
  return probes;
}

}  // namespace papilio::checks
