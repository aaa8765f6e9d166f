// Transforms whose load hook applies a window, to show what a hook costs beside fft and rfft.

#include <array>

#include <fmt/format.h>

#include "bench/families.hpp"

namespace papilio::tools {
namespace {

using reference::Signal;

/// Random, so that a weight on the wrong value cannot pass the check.
Array random_window(const Case& work) {
  return random_array(work.shape, {work.is_16_bit() ? Scalar::f32 : work.scalar}, 1);
}

Hook window_hook(const Case& work) {
  const std::string real = work.scalar == Scalar::f64 ? "double" : "float";
  const std::string value = real + (work.input().type.complex ? "2" : "");
  const std::string window = fmt::format("__global const {}*", real);
  return {.source = fmt::format("{0} windowed({0} value, ulong index, {1} window) {{\n"
                                "  return value * window[index];\n"
                                "}}\n",
                                value, window),
          .function = "windowed",
          .parameters = {window},
          .period = work.length()};
}

template <typename Problem>
BoundPlan plan_windowed(const Engine& engine, const Case& work, const Array& weights) {
  const Problem problem{.shape = batched(work.batch, work.shape),
                        .axes = transformed_axes(work),
                        .scalar = work.scalar};
  const Tensor window(engine, weights.input());
  const Transform transform = engine.plan(problem, Hooks{.load = window_hook(work)});
  return bind(transform.with({window}), Direction::forward);
}

constexpr auto host_windowed = []<typename Real>(const Case& work, const Array& weights,
                                                 Signal<Real> row) {
  const Signal<Real> window = to_signal<Real>(weights);
  for (std::size_t i = 0; i < row.size(); ++i) row[i] *= window[i].real();
  const Operation& plain = find_operation(work.input().type.complex ? "fft" : "rfft");
  return get<RowReference<Real>>(plain.reference)(work, weights, std::move(row));
};

double windowed_bound(const Case& work, std::size_t passes) {
  return find_operation("fft").error_bound(work, passes);
}

// clang-format off
template <typename Problem>
constexpr Operation windowed(std::string_view name, RowOf input, RowOf output) {
  return {name, Family::windowed, Direction::forward, input, output, random_window,
          plan_windowed<Problem>, {host_windowed, host_windowed}, windowed_bound};
}

constexpr std::array operations{
    windowed<Fft>("fft-window", complex_row, complex_row),
    windowed<Rfft>("rfft-window", real_row, half_spectrum_row),
};
// clang-format on

}  // namespace

std::span<const Operation> window_operations() { return operations; }

}  // namespace papilio::tools
