#include <array>
#include <random>

#include "bench/families.hpp"

namespace papilio::tools {
namespace {

using reference::Signal;

/// Random rotations, so that long products stay near 1, with noise that sets each entry apart.
Array random_twiddle(const Case& work) {
  const bool complex = work.input().type.complex;
  Array twiddle(twiddle_shape(layer_of(work)),
                {work.is_16_bit() ? Scalar::f32 : work.scalar, complex});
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
  const Layer layer = without_events(engine.plan(layer_of(work)));
  const Tensor weights(engine, twiddle.input());
  return {layer, Direction::forward, [=](cl_command_queue queue, cl_mem in, cl_mem out) {
            layer.forward(queue, {weights}, in, out);
          }};
}

/// Only to be explained: a training job has more arrays than a bound plan takes.
BoundPlan plan_backward(const Engine& engine, const Case& work, const Array&) {
  return {without_events(engine.plan(layer_of(work))), Direction::backward, {}};
}

constexpr auto host_butterfly = []<typename Real>(const Case& work, const Array& twiddle,
                                                  Signal<Real> row) {
  const reference::Layer<Real> layer{.settings = layer_of(work),
                                     .twiddle = to_signal<Real>(twiddle)};
  return reference::butterfly(layer, row);
};

/// The gradient of the input, which does not depend on the input.
constexpr auto host_backward = []<typename Real>(const Case& work, const Array& twiddle,
                                                 Signal<Real> row) {
  const reference::Layer<Real> layer{layer_of(work), to_signal<Real>(twiddle)};
  return reference::butterfly_gradients(layer, Signal<Real>(row.size()), row).input;
};

double butterfly_bound(const Case& work, std::size_t passes) {
  return reference::error_bound(layer_of(work), passes);
}

// clang-format off
constexpr Operation butterfly(std::string_view name, RowOf row) {
  return {name, Family::butterfly, Direction::forward, row, row, random_twiddle,
          plan_butterfly, {host_butterfly, host_butterfly}, butterfly_bound};
}

constexpr Operation training(std::string_view name, Family family, RowOf row) {
  return {name, family, Direction::backward, row, row, random_twiddle,
          plan_backward, {host_backward, host_backward}, butterfly_bound};
}

constexpr std::array operations{
    butterfly("butterfly", real_row),
    butterfly("cbutterfly", complex_row),
    training("butterfly-grad", Family::gradient, real_row),
    training("cbutterfly-grad", Family::gradient, complex_row),
    training("butterfly-step", Family::step, real_row),
    training("cbutterfly-step", Family::step, complex_row),
};
// clang-format on

}  // namespace

Butterfly layer_of(const Case& work) {
  return {.batch = work.batch,
          .in_size = work.length(),
          .scalar = work.scalar,
          .complex = work.input().type.complex};
}

std::span<const Operation> butterfly_operations() { return operations; }

}  // namespace papilio::tools
