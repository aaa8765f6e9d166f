#include "support/random_problems.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/devices.hpp"

namespace papilio::test {
namespace {

bool is_prime(std::size_t number) {
  for (std::size_t factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) return false;
  }
  return true;
}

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
Problem completed(Dice& dice, const Engine& engine, Problem problem) {
  problem.shape = random_shape(dice);
  problem.axes = random_axes(dice, problem.shape.size());
  if constexpr (std::is_same_v<Problem, Dct>) {
    for (const int axis : problem.axes) {
      if (problem.type == 1 && problem.shape[axis] == 1) problem.shape[axis] = 2;
    }
  }
  problem.scalar = random_scalar(dice, engine);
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

template <typename Check>
void with_random_problem(const Engine& real, unsigned seed, const Check& check_problem) {
  Dice dice(seed);
  const Engine engine = random_device(dice, real);
  const int type = dice.pick({1, 2, 3, 4});
  switch (dice.below(6)) {
    case 0:
      return check_problem(dice, engine, completed(dice, engine, Dct{.type = type}));
    case 1:
      return check_problem(dice, engine, completed(dice, engine, Dst{.type = type}));
    case 2:
    case 3:
      return check_problem(dice, engine, completed(dice, engine, Rfft{}));
    default:
      return check_problem(dice, engine,
                           completed(dice, engine, Fft{.real_input = dice.one_in(6)}));
  }
}

}  // namespace

std::size_t Dice::any_length(std::size_t most) { return most - below((most + 1) / 2); }

std::size_t Dice::prime_length(std::size_t most) {
  std::size_t length = any_length(most);
  while (!is_prime(length)) --length;
  return length;
}

std::size_t Dice::smooth_length(std::size_t most) {
  std::size_t length = 1;
  while (2 * length <= most) {
    const auto factor = pick<std::size_t>({2, 2, 2, 3, 3, 5, 7, 11, 13});
    if (length * factor <= most) length *= factor;
  }
  return length;
}

std::vector<std::size_t> Dice::permutation(std::size_t size) {
  std::vector<std::size_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = size; i > 1; --i) std::swap(order[i - 1], order[below(i)]);
  return order;
}

std::vector<std::int8_t> Dice::signs(std::size_t count) {
  std::vector<std::int8_t> drawn(count);
  for (std::int8_t& sign : drawn) sign = one_in(2) ? 1 : -1;
  return drawn;
}

Engine random_device(Dice& dice, const Engine& real) {
  if (dice.one_in(5)) return real;
  const auto local_bytes = dice.pick<std::size_t>({1 << 10, 4 << 10, 32 << 10, 32 << 10});
  const auto vector_bytes = dice.pick<std::size_t>({0, 0, 0, 16, 32, 64});
  return invent(real, local_bytes, dice.pick<std::size_t>({1, 32, 96, 256, 256}), vector_bytes);
}

Scalar random_scalar(Dice& dice, const Engine& engine) {
  const Scalar widest = scalars_of(engine).back();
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

void check_random_problem(const Engine& real, unsigned seed) {
  with_random_problem(real, seed, [](Dice& dice, const Engine& engine, const auto& problem) {
    check(engine, problem, random_trial(dice));
  });
}

void check_random_hooked_problem(const Engine& real, unsigned seed) {
  with_random_problem(real, seed, [](Dice& dice, const Engine& engine, const auto& problem) {
    const Direction direction = dice.pick({Direction::forward, Direction::inverse});
    Probes probes = random_probes(dice, define(problem).target(direction));
    probes.direction = direction;
    check_hooked(engine, problem, probes, random_trial(dice));
  });
}

}  // namespace papilio::test
