#include <array>

#include "bench/families.hpp"

namespace papilio::tools {
namespace {

using reference::Basis;
using reference::Signal;

template <Basis Waves>
double transform_bound(const Case& work, std::size_t passes) {
  return reference::error_bound(work.scalar, work.length(), Waves, passes);
}

template <typename Problem>
BoundPlan plan_fourier(const Engine& engine, const Case& work, const Array&) {
  const Direction direction = work.operation->direction;
  Problem problem{.shape = whole_shape(work), .axes = whole_axes(work), .scalar = work.scalar};
  // The peers scale neither direction, so choose the norm that leaves this one unscaled.
  problem.norm = direction == Direction::forward ? Norm::backward : Norm::forward;
  if constexpr (requires { problem.type; }) problem.type = work.operation->type;
  return bind(engine.plan(problem), direction);
}

constexpr auto host_fft = []<typename Real>(const Case& work, const Array&, Signal<Real> row) {
  const bool forward = work.operation->direction == Direction::forward;
  return reference::dft(std::move(row), work.shape, transformed_axes(work),
                        forward ? reference::Sign::forward : reference::Sign::inverse);
};

constexpr auto host_rfft = []<typename Real>(const Case& work, const Array&, Signal<Real> row) {
  const auto transform =
      work.reads_half_spectrum() ? reference::irfft<Real> : reference::rfft<Real>;
  return transform(std::move(row), work.shape, transformed_axes(work));
};

constexpr auto host_dct = []<typename Real>(const Case& work, const Array&, Signal<Real> row) {
  return reference::dct(std::move(row), work.shape, transformed_axes(work), work.operation->type);
};

constexpr auto host_dst = []<typename Real>(const Case& work, const Array&, Signal<Real> row) {
  return reference::dst(std::move(row), work.shape, transformed_axes(work), work.operation->type);
};

// clang-format off
constexpr Operation fft(std::string_view name, Direction direction) {
  return {name, Family::fft, direction, complex_row, complex_row, no_weights,
          plan_fourier<Fft>, {host_fft, host_fft}, transform_bound<Basis::exponential>};
}

constexpr Operation rfft(std::string_view name, Direction direction, RowOf input, RowOf output) {
  return {name, Family::rfft, direction, input, output, no_weights,
          plan_fourier<Rfft>, {host_rfft, host_rfft}, transform_bound<Basis::exponential>};
}

constexpr Operation dct(std::string_view name, int type) {
  return {name, Family::dct, Direction::forward, real_row, real_row, no_weights,
          plan_fourier<Dct>, {host_dct, host_dct}, transform_bound<Basis::cosine_or_sine>, type};
}

constexpr Operation dst(std::string_view name, int type) {
  return {name, Family::dst, Direction::forward, real_row, real_row, no_weights,
          plan_fourier<Dst>, {host_dst, host_dst}, transform_bound<Basis::cosine_or_sine>, type};
}

constexpr std::array operations{
    fft("fft", Direction::forward),
    fft("ifft", Direction::inverse),
    rfft("rfft", Direction::forward, real_row, half_spectrum_row),
    rfft("irfft", Direction::inverse, half_spectrum_row, real_row),
    dct("dct1", 1), dct("dct2", 2), dct("dct3", 3), dct("dct4", 4),
    dst("dst1", 1), dst("dst2", 2), dst("dst3", 3), dst("dst4", 4),
};
// clang-format on

}  // namespace

std::span<const Operation> fourier_operations() { return operations; }

}  // namespace papilio::tools
