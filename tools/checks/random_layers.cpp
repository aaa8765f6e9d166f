#include <algorithm>
#include <bit>

#include "checks/outer_matrices.hpp"
#include "checks/random.hpp"

namespace papilio::checks {
namespace {

void draw_sizes(Dice& dice, Butterfly& problem) {
  const std::size_t width = 2UL << dice.below(dice.pick<std::size_t>({6, 10, 10, 13}));
  problem.in_size = dice.one_in(2) ? width : dice.any_length(width);
  if (dice.one_in(8)) problem.width = width * dice.pick<std::size_t>({2, 4});
  const std::size_t n = problem.width.value_or(width);
  const auto stacks = dice.pick<std::size_t>({1, 1, 1, 1, 2, 3, 4, 5});
  if (stacks > 1 || dice.one_in(2))
    problem.out_size = stacks * n - (dice.one_in(3) ? 0 : dice.below(n));
  problem.blocks = dice.pick<std::size_t>({1, 1, 1, 2, 2, 3, 4, 7});

  // What is left of the reference's time goes to the other axes.
  constexpr std::size_t most_values = 1 << 18;
  std::size_t room = most_values / (stacks * n * problem.blocks);
  const auto take = [&](std::size_t wanted) {
    const std::size_t taken = std::max<std::size_t>(std::min(wanted, room), 1);
    room /= taken;
    return taken;
  };
  problem.groups = take(dice.pick<std::size_t>({1, 1, 1, 2, 3, 9}));
  problem.columns = take(dice.pick<std::size_t>({1, 1, 1, 1, 2, 3, 8, 49, 64}));
  const std::size_t shorter = std::min(problem.in_size, problem.out_size.value_or(n));
  problem.batch = std::max(take(dice.any_length(dice.pick<std::size_t>({1, 8, 70, 600, 20'000}))),
                           fewest_values / (shorter * problem.groups * problem.columns) + 1);
}

}  // namespace

Butterfly random_butterfly(Dice& dice, const DeviceLimits& limits) {
  Butterfly problem{.stride = dice.pick({Stride::increasing, Stride::decreasing}),
                    .scalar = random_scalar(dice, limits),
                    .complex = dice.one_in(2),
                    .bias = dice.one_in(2),
                    .transpose = dice.one_in(4),
                    .conjugate = dice.one_in(4)};
  problem.real_input = problem.complex && dice.one_in(4);
  problem.real_output = problem.complex && dice.one_in(4);
  draw_sizes(dice, problem);
  if (dice.one_in(5)) problem.input_permutation = dice.permutation(problem.in_size);
  if (dice.one_in(5)) {
    problem.output_permutation = dice.permutation(problem.out_size.value_or(problem.in_size));
  }
  return problem;
}

Hadamard random_hadamard(Dice& dice, const DeviceLimits& limits) {
  Hadamard problem{.scalar = random_scalar(dice, limits),
                   .norm = dice.pick({Norm::backward, Norm::ortho, Norm::forward}),
                   .scale = dice.pick({1.0, 1.0, -0.3})};
  auto order = dice.pick<std::size_t>({1, 1, 1, 1, 12, 12, 20, 28, 36, 40, 60, 108, 140});
  if (dice.one_in(4)) {
    order = dice.pick<std::size_t>({1, 2, 4, 12, 40, 52, 172});
    problem.outer = random_outer(dice, order);
  }
  const std::size_t group = order << dice.below(std::bit_width((std::size_t{1} << 15) / order));
  problem.size = group * (dice.one_in(2) ? 1 : dice.pick<std::size_t>({2, 3, 7, 8}));
  if (problem.size > group || dice.one_in(4)) problem.group = group;
  problem.signs = dice.signs(dice.pick<std::size_t>({0, group, problem.size}));
  const std::size_t most_rows =
      std::min(dice.pick<std::size_t>({1, 8, 70, 3000}), (1 << 18) / problem.size);
  problem.batch = dice.any_length(most_rows) + fewest_values / problem.size;
  return problem;
}

}  // namespace papilio::checks
