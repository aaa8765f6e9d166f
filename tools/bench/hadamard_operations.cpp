#include <array>
#include <bit>
#include <random>

#include "bench/families.hpp"

namespace papilio::tools {
namespace {

using reference::Signal;

Array random_signs(const Case& work) {
  Array signs(work.shape, {Scalar::f32});
  std::mt19937 generator;
  for (float& sign : signs.bytes.as<float>()) sign = generator() % 2 == 0 ? 1 : -1;
  return signs;
}

Hadamard problem_of(const Case& work, const Array& signs) {
  const std::span given = signs.bytes.as<float>();
  return {.batch = work.batch,
          .size = work.length(),
          .scalar = work.scalar,
          .signs = {given.begin(), given.end()}};
}

/// Spells out the default matrix for the reference. Its order is 4 times the width's odd part.
Hadamard with_outer(Hadamard problem) {
  const std::size_t odd_part = problem.size >> std::countr_zero(problem.size);
  if (odd_part > 1) problem.outer = hadamard_matrix(4 * odd_part);
  return problem;
}

BoundPlan plan_hadamard(const Engine& engine, const Case& work, const Array& signs) {
  return bind(engine.plan(problem_of(work, signs)), Direction::forward);
}

constexpr auto host_hadamard = []<typename Real>(const Case& work, const Array& signs,
                                                 Signal<Real> row) {
  return reference::hadamard(with_outer(problem_of(work, signs)), std::move(row));
};

double hadamard_bound(const Case& work, std::size_t passes) {
  return reference::error_bound(with_outer(problem_of(work, no_weights(work))), passes);
}

// clang-format off
constexpr Operation hadamard(std::string_view name, Array (*signs)(const Case&)) {
  return {name, Family::hadamard, Direction::forward, real_row, real_row, signs,
          plan_hadamard, {host_hadamard, host_hadamard}, hadamard_bound};
}

constexpr std::array operations{
    hadamard("hadamard", no_weights),
    hadamard("hadamard-signs", random_signs),
};
// clang-format on

}  // namespace

std::span<const Operation> hadamard_operations() { return operations; }

}  // namespace papilio::tools
