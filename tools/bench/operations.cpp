#include "bench/operations.hpp"

#include <array>
#include <numeric>
#include <random>

#include <fmt/format.h>

namespace papilio::tools {
namespace {

using reference::Signal;

Row real_row(const Case& work) { return {work.length(), {work.scalar, false}}; }
Row complex_row(const Case& work) { return {work.length(), {work.scalar, true}}; }

Array no_weights(const Case& work) { return {{0}, {work.scalar}}; }

BoundPlan bind(const Transform& transform, Direction direction) {
  return {transform, direction, [=](cl_command_queue queue, cl_mem in, cl_mem out) {
            direction == Direction::forward ? transform.forward(queue, in, out)
                                            : transform.inverse(queue, in, out);
          }};
}

double transform_bound(const Case& work) {
  const double roundoff = with_real_type(
      work.scalar, []<typename Real>(Real) { return double{reference::unit_roundoff<Real>}; });
  return reference::error_bound(roundoff, work.length());
}

// Fourier transforms

/// Counted from the end, they are the same axes with or without a batch in front.
std::vector<int> transformed_axes(const Case& work) {
  std::vector<int> axes(work.shape.size());
  std::iota(axes.begin(), axes.end(), -static_cast<int>(axes.size()));
  return axes;
}

BoundPlan plan_fft(const Engine& engine, const Case& work, const Array&) {
  const Direction direction = work.operation->direction;
  // The peers scale neither direction, so choose the norm that leaves this one unscaled.
  const Norm norm = direction == Direction::forward ? Norm::backward : Norm::forward;
  Fft fft{.shape = work.shape, .axes = transformed_axes(work), .scalar = work.scalar, .norm = norm};
  fft.shape.insert(fft.shape.begin(), work.batch);
  return bind(engine.plan(fft), direction);
}

constexpr auto host_fft = []<typename Real>(const Case& work, const Array&, Signal<Real> row) {
  const bool forward = work.operation->direction == Direction::forward;
  return reference::dft(std::move(row), work.shape, transformed_axes(work),
                        forward ? reference::Sign::forward : reference::Sign::inverse);
};

// Hadamard transforms

BoundPlan plan_hadamard(const Engine& engine, const Case& work, const Array&) {
  const Hadamard hadamard{.batch = work.batch, .size = work.length(), .scalar = work.scalar};
  return bind(engine.plan(hadamard), Direction::forward);
}

constexpr auto host_hadamard = []<typename Real>(const Case& work, const Array&, Signal<Real> row) {
  return reference::hadamard(std::move(row), work.length());
};

// Learned butterflies

Butterfly layer_of(const Case& work) {
  return {.batch = work.batch,
          .in_size = work.length(),
          .scalar = work.scalar,
          .complex = work.input().type.complex};
}

/// Random rotations, so that long products stay near 1, with noise that sets each entry apart.
Array random_twiddle(const Case& work) {
  Array twiddle(twiddle_shape(layer_of(work)), work.input().type);
  const bool complex = twiddle.type.complex;
  std::minstd_rand generator;
  std::uniform_real_distribution uniform(-1.0F, 1.0F);
  const auto draw = [&] {
    return std::complex{uniform(generator), complex ? uniform(generator) : 0};
  };
  with_real_type(work.scalar, [&]<typename Real>(Real) {
    const std::span scalars = twiddle.bytes.as<Real>();
    for (auto out = scalars.begin(); out != scalars.end();) {
      const auto a = draw();
      const auto b = draw();
      const Real length = std::sqrt(Real{norm(a) + norm(b)});
      for (const auto entry : {a, b, -conj(b), conj(a)}) {
        const Real scale = (1 + uniform(generator) / 4) / length;
        *out++ = entry.real() * scale;
        if (complex) *out++ = entry.imag() * scale;
      }
    }
  });
  return twiddle;
}

BoundPlan plan_butterfly(const Engine& engine, const Case& work, const Array& twiddle) {
  const Layer layer = engine.plan(layer_of(work));
  const Weights weights = layer.prepare(twiddle.input());
  return {layer, Direction::forward, [=](cl_command_queue queue, cl_mem in, cl_mem out) {
            layer.forward(queue, weights, in, out);
          }};
}

constexpr auto host_butterfly = []<typename Real>(const Case& work, const Array& twiddle,
                                                  Signal<Real> row) {
  const reference::Layer<Real> layer{
      .in_size = work.length(), .out_size = work.length(), .twiddle = to_signal<Real>(twiddle)};
  return reference::butterfly(layer, row);
};

double butterfly_bound(const Case& work) { return work.scalar == Scalar::f64 ? 1e-14 : 1e-6; }

// clang-format off
constexpr std::array<Operation, 5> operations{{
    {"fft", Family::dft, Direction::forward, complex_row, complex_row,
     no_weights, plan_fft, {host_fft, host_fft}, transform_bound},
    {"ifft", Family::dft, Direction::inverse, complex_row, complex_row,
     no_weights, plan_fft, {host_fft, host_fft}, transform_bound},
    {"hadamard", Family::hadamard, Direction::forward, real_row, real_row,
     no_weights, plan_hadamard, {host_hadamard, host_hadamard}, transform_bound},
    {"butterfly", Family::butterfly, Direction::forward, real_row, real_row,
     random_twiddle, plan_butterfly, {host_butterfly, host_butterfly}, butterfly_bound},
    {"cbutterfly", Family::butterfly, Direction::forward, complex_row, complex_row,
     random_twiddle, plan_butterfly, {host_butterfly, host_butterfly}, butterfly_bound},
}};
// clang-format on

}  // namespace

const Operation& find_operation(std::string_view name) {
  std::vector<std::string_view> known;
  for (const Operation& operation : operations) {
    if (operation.name == name) return operation;
    known.push_back(operation.name);
  }
  throw InvalidArgument(
      fmt::format("unknown operation '{}'; use one of {}", name, fmt::join(known, ", ")));
}

}  // namespace papilio::tools
