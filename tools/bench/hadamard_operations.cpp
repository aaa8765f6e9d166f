#include <array>

#include "bench/families.hpp"

namespace papilio::tools {
namespace {

using reference::Signal;

BoundPlan plan_hadamard(const Engine& engine, const Case& work, const Array&) {
  const Hadamard problem{.batch = work.batch, .size = work.length(), .scalar = work.scalar};
  return bind(engine.plan(problem), Direction::forward);
}

constexpr auto host_hadamard = []<typename Real>(const Case& work, const Array&, Signal<Real> row) {
  return reference::hadamard(std::move(row), work.length());
};

double hadamard_bound(const Case& work, std::size_t passes) {
  return reference::error_bound(work.scalar, work.length(), reference::Basis::exponential, passes);
}

// clang-format off
constexpr Operation hadamard(std::string_view name) {
  return {name, Family::hadamard, Direction::forward, real_row, real_row, no_weights,
          plan_hadamard, {host_hadamard, host_hadamard}, hadamard_bound};
}

constexpr std::array operations{
    hadamard("hadamard"),
};
// clang-format on

}  // namespace

std::span<const Operation> hadamard_operations() { return operations; }

}  // namespace papilio::tools
