#include <algorithm>
#include <array>
#include <cmath>

#include "bench/families.hpp"
#include "reference/convolution.hpp"

namespace papilio::tools {
namespace {

using reference::Signal;

Shape filter_shape(const Case& work) {
  constexpr std::size_t short_filter = 65;
  Shape shape = work.shape;
  if (work.operation->mode == Mode::same) {
    for (std::size_t& taps : shape) taps = std::min(taps, short_filter);
  }
  return shape;
}

/// Scaled so that the output is about as large as the input, which f16 needs.
Array random_taps(const Case& work) {
  const Shape shape = filter_shape(work);
  return random_array(shape, work.input().type, std::sqrt(3 / static_cast<double>(product(shape))));
}

BoundPlan plan_convolution(const Engine& engine, const Case& work, const Array& taps) {
  const Convolver convolver = without_events(engine.plan(convolution_of(work, work.batch)));
  const Filter filter = convolver.prepare(taps.input());
  return {convolver, Direction::forward, [=](cl_command_queue queue, cl_mem in, cl_mem out) {
            convolver.forward(queue, filter, in, out);
          }};
}

constexpr auto host_convolution = []<typename Real>(const Case& work, const Array& taps,
                                                    Signal<Real> row) {
  return reference::convolve(convolution_of(work, 1), row, to_signal<Real>(taps));
};

double convolution_bound(const Case& work, std::size_t passes) {
  return reference::error_bound(convolution_of(work, 1), passes);
}

// clang-format off
constexpr Operation convolution(std::string_view name, RowOf row, Mode mode) {
  return {name, Family::convolution, Direction::forward, row, row, random_taps,
          plan_convolution, {host_convolution, host_convolution}, convolution_bound, 0, mode};
}

constexpr std::array operations{
    convolution("conv", complex_row, Mode::circular),
    convolution("causal", real_row, Mode::causal),
    convolution("fir", real_row, Mode::same),
};
// clang-format on

}  // namespace

Convolution convolution_of(const Case& work, std::size_t batch) {
  return {.shape = batched(batch, work.shape),
          .filter_shape = batched(1, filter_shape(work)),
          .axes = transformed_axes(work),
          .mode = work.operation->mode,
          .scalar = work.scalar,
          .complex = work.input().type.complex};
}

std::span<const Operation> convolution_operations() { return operations; }

}  // namespace papilio::tools
