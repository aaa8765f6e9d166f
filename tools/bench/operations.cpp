#include "bench/operations.hpp"

#include <array>
#include <numeric>
#include <random>

#include <fmt/format.h>

namespace papilio::tools {
namespace {

using reference::Basis;
using reference::Signal;

Row real_row(const Case& work) { return {work.shape, {work.scalar, false}}; }
Row complex_row(const Case& work) { return {work.shape, {work.scalar, true}}; }

Row half_spectrum_row(const Case& work) {
  Row row = complex_row(work);
  row.shape.back() = row.shape.back() / 2 + 1;
  return row;
}

Array no_weights(const Case& work) { return {{0}, {work.scalar}}; }

BoundPlan bind(const Transform& transform, Direction direction) {
  return {transform, direction, [=](cl_command_queue queue, cl_mem in, cl_mem out) {
            direction == Direction::forward ? transform.forward(queue, in, out)
                                            : transform.inverse(queue, in, out);
          }};
}

template <Basis Waves>
double transform_bound(const Case& work, std::size_t passes) {
  return reference::error_bound(work.scalar, work.length(), Waves, passes);
}

// Fourier transforms

/// Counted from the end, they are the same axes with or without a batch in front.
std::vector<int> transformed_axes(const Case& work) {
  std::vector<int> axes(work.shape.size());
  std::iota(axes.begin(), axes.end(), -static_cast<int>(axes.size()));
  return axes;
}

template <typename Problem>
BoundPlan plan_fourier(const Engine& engine, const Case& work, const Array&) {
  const Direction direction = work.operation->direction;
  Problem problem{.shape = work.shape, .axes = transformed_axes(work), .scalar = work.scalar};
  problem.shape.insert(problem.shape.begin(), work.batch);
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

// Hadamard transforms

BoundPlan plan_hadamard(const Engine& engine, const Case& work, const Array&) {
  const Hadamard problem{.batch = work.batch, .size = work.length(), .scalar = work.scalar};
  return bind(engine.plan(problem), Direction::forward);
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
  const reference::Layer<Real> layer{.settings = layer_of(work),
                                     .twiddle = to_signal<Real>(twiddle)};
  return reference::butterfly(layer, row);
};

double butterfly_bound(const Case& work, std::size_t) {
  return work.scalar == Scalar::f64 ? 1e-14 : 1e-6;
}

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

constexpr Operation hadamard(std::string_view name) {
  return {name, Family::hadamard, Direction::forward, real_row, real_row, no_weights,
          plan_hadamard, {host_hadamard, host_hadamard}, transform_bound<Basis::exponential>};
}

constexpr Operation butterfly(std::string_view name, RowOf row) {
  return {name, Family::butterfly, Direction::forward, row, row, random_twiddle,
          plan_butterfly, {host_butterfly, host_butterfly}, butterfly_bound};
}

constexpr std::array operations{
    fft("fft", Direction::forward),
    fft("ifft", Direction::inverse),
    rfft("rfft", Direction::forward, real_row, half_spectrum_row),
    rfft("irfft", Direction::inverse, half_spectrum_row, real_row),
    dct("dct1", 1), dct("dct2", 2), dct("dct3", 3), dct("dct4", 4),
    dst("dst1", 1), dst("dst2", 2), dst("dst3", 3), dst("dst4", 4),
    hadamard("hadamard"),
    butterfly("butterfly", real_row),
    butterfly("cbutterfly", complex_row),
};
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
