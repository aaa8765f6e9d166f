#include <algorithm>
#include <array>
#include <cmath>

#include "bench/families.hpp"
#include "reference/monarch.hpp"

namespace papilio::tools {
namespace {

using reference::Signal;

/// The two factors, end to end. They have the same shape.
Array initial_factors(const Case& work) {
  const MonarchFactors factors = initialize_monarch(monarch_of(work));
  Array both({2, factors.first.size()}, {work.scalar});
  with_real_type(work.scalar, [&]<typename Real>(Real) {
    const auto middle = std::ranges::copy(factors.first, both.bytes.as<Real>().begin()).out;
    std::ranges::copy(factors.second, middle);
  });
  return both;
}

BoundPlan plan_monarch(const Engine& engine, const Case& work, const Array& factors) {
  const MonarchLayer layer = engine.plan(monarch_of(work));
  const Tensor weights(engine, factors.input());
  const Tensor gradients(engine, factors.type, product(factors.shape));
  const auto second = [size = factors.shape.back()](const Tensor& both) {
    return Buffer(Buffer(both).memory, size);
  };
  const Direction direction = work.operation->direction;
  return {layer, direction, [=](cl_command_queue queue, cl_mem in, cl_mem out) {
            // Backward, the testbed's input stands for the layer's and for its output's gradient.
            // Different passes read the two, so that saves no traffic.
            direction == Direction::forward
                ? layer.forward(queue, {weights, second(weights)}, in, out)
                : layer.backward(queue, {weights, second(weights)}, in, in,
                                 {out, gradients, second(gradients)});
          }};
}

constexpr auto host_monarch = []<typename Real>(const Case& work, const Array& factors,
                                                Signal<Real> row) {
  const Signal<Real> both = to_signal<Real>(factors);
  const auto middle = both.begin() + std::ssize(both) / 2;
  const reference::Monarch<Real> layer{work.length(),
                                       work.length(),
                                       monarch_shapes(monarch_of(work)),
                                       {both.begin(), middle},
                                       {middle, both.end()}};
  return work.operation->direction == Direction::forward
             ? reference::monarch(layer, row)
             : reference::monarch_gradients(layer, row, row).input;
};

double monarch_bound(const Case& work, std::size_t) {
  return reference::monarch_error_bound(work.scalar,
                                        2 * monarch_shapes(monarch_of(work)).first.rows);
}

// clang-format off
constexpr Operation monarch(std::string_view name, Direction direction) {
  return {name, Family::monarch, direction, real_row, real_row, initial_factors,
          plan_monarch, {host_monarch, host_monarch}, monarch_bound};
}
// clang-format on

constexpr std::array operations{monarch("monarch", Direction::forward),
                                monarch("monarch-grad", Direction::backward)};

}  // namespace

/// As many blocks as each has rows, which gives the fewest parameters.
Monarch monarch_of(const Case& work) {
  const auto blocks = static_cast<std::size_t>(std::ceil(std::sqrt(work.length())));
  return {.batch = work.batch, .in_size = work.length(), .blocks = blocks, .scalar = work.scalar};
}

std::span<const Operation> monarch_operations() { return operations; }

}  // namespace papilio::tools
