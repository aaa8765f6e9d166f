#include <array>
#include <random>

#include "bench/families.hpp"

namespace papilio::tools {
namespace {

using reference::Signal;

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
  const Tensor weights(engine, twiddle.input());
  return {layer, Direction::forward, [=](cl_command_queue queue, cl_mem in, cl_mem out) {
            layer.forward(queue, {weights}, in, out);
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
constexpr Operation butterfly(std::string_view name, RowOf row) {
  return {name, Family::butterfly, Direction::forward, row, row, random_twiddle,
          plan_butterfly, {host_butterfly, host_butterfly}, butterfly_bound};
}

constexpr std::array operations{
    butterfly("butterfly", real_row),
    butterfly("cbutterfly", complex_row),
};
// clang-format on

}  // namespace

std::span<const Operation> butterfly_operations() { return operations; }

}  // namespace papilio::tools
