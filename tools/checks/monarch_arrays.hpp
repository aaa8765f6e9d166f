#pragma once

#include <cstddef>

#include "checks/checks.hpp"
#include "reference/monarch.hpp"

namespace papilio::checks {

/// Every array of a Monarch layer's two calls, each guarded and at an odd offset.
struct MonarchArrays {
  /// The weights, the input and the output's gradient start as random values.
  MonarchArrays(const Engine& engine, const Monarch& settings, unsigned seed = 0);

  [[nodiscard]] MonarchWeights weights() const;
  [[nodiscard]] MonarchGradients gradients() const;
  /// The weights that the arrays hold now.
  [[nodiscard]] reference::Monarch<long double> host_layer() const;

  // Each compares with the reference's result for what the arrays hold now.
  void check_output(Tally* tally = nullptr) const;
  void check_gradients(Tally* tally = nullptr) const;

  Monarch problem;
  MonarchShapes shapes = monarch_shapes(problem);
  ElementType type{problem.scalar, problem.complex};
  std::size_t out_size = problem.out_size.value_or(problem.in_size);
  GuardedArray first, second, bias, in, grad_out;
  GuardedArray out, grad_input, grad_first, grad_second, grad_bias;
};

/// Runs both calls in exactly the scratch that they ask for, and checks every result, that the
/// arguments are kept and that nothing else is written.
MonarchLayer check(const Engine& engine, const Monarch& problem, Tally* tally = nullptr);

/// The same for a layer that is too large for the reference. Its batch repeats a few rows, and its
/// values are small integers, so that every result is known and exact.
MonarchLayer check_exactly(const Engine& engine, const Monarch& problem);

}  // namespace papilio::checks
