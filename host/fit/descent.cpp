#include "fit/descent.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include <papilio/optimizer.hpp>
#include <papilio/tensor.hpp>

#include "fit/probe.hpp"

namespace papilio::detail::fitting {
namespace {

/// The steps that are queued between two looks at the error.
constexpr std::size_t round_steps = 25;
/// A round that gains less than this share of the error halves the rate.
constexpr double least_gain = 3e-4;
constexpr int max_halvings = 6;

/// A row-major array on the device, with entry(row, column) at each place.
template <typename Entry>
Tensor tabulated(const Engine& engine, ElementType type, std::size_t rows, std::size_t columns,
                 const Entry& entry) {
  std::vector<double> scalars;
  scalars.reserve(rows * columns * (type.complex ? 2 : 1));
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const Complex value = entry(row, column);
      scalars.push_back(value.real());
      if (type.complex) scalars.push_back(value.imag());
    }
  }
  return {engine, {std::as_bytes(std::span(scalars)), {Scalar::f64, type.complex}}, type.scalar};
}

/// Half the squared distance from a layer's matrix to the target, on the device.
class Loss {
 public:
  Loss(const Engine& engine, const Target& target, const Probe& probe)
      : queue_(engine.queue()),
        type_{probe.layer.scalar, target.type.complex},
        entries_(target.values.size()),
        layer_(engine.plan(probe.layer)),
        units_(tabulated(
            engine, type_, probe.layer.batch, probe.layer.in_size,
            [](std::size_t row, std::size_t column) { return row == column ? 1.0 : 0.0; })),
        expected_(tabulated(
            engine, type_, probe.layer.batch, probe.outputs(),
            [&](std::size_t row, std::size_t column) { return probe.expected(row, column); })),
        residual_(engine, type_, entries_),
        subtraction_(engine, Sgd{.rate = 1}, type_, entries_) {}

  Event find_gradient(const Tensor& twiddle, const Tensor& gradient, const Event& ready) {
    const Event found = find_residual(twiddle, ready);
    return layer_.backward(queue_, {twiddle}, units_, residual_, {.twiddle = gradient}, {found});
  }

  /// Waits for the device.
  double squared_error(const Tensor& twiddle, const Event& ready) {
    find_residual(twiddle, ready).wait();
    scalars_.resize(entries_ * (type_.complex ? 2 : 1));
    residual_.read(scalars_);
    return std::transform_reduce(scalars_.begin(), scalars_.end(), scalars_.begin(), 0.0);
  }

 private:
  Event find_residual(const Tensor& twiddle, const Event& ready) {
    const Event applied = layer_.forward(queue_, {twiddle}, units_, residual_, {ready});
    return subtraction_.step(queue_, residual_, expected_, {applied});
  }

  cl_command_queue queue_;
  ElementType type_;
  std::size_t entries_;
  Layer layer_;
  Tensor units_;
  Tensor expected_;
  Tensor residual_;
  Optimizer subtraction_;  ///< Plain descent at the rate 1 takes one array from another.
  std::vector<double> scalars_;
};

/// f64 is much slower on many devices, so it is kept for errors that f32 cannot resolve.
Scalar working_scalar(const Engine& engine, const Target& target, double tolerance) {
  const bool fine = target.type.scalar == Scalar::f64 && tolerance < FitOptions{}.tolerance;
  return fine && engine.device().limits.fp64 ? Scalar::f64 : Scalar::f32;
}

/// A closed form may be a saddle: no gradient leads from real weights to complex ones, for example.
std::vector<double> shaken(const Factors& start, double size, std::uint64_t seed) {
  std::vector<double> twiddle = initialize(start.layer, Init::ortho, seed).twiddle;
  for (std::size_t i = 0; i < twiddle.size(); ++i)
    twiddle[i] = start.twiddle[i] + size * twiddle[i];
  return twiddle;
}

}  // namespace

Descended descend(const Engine& engine, const Target& target, const Factors& start, double error,
                  const FitOptions& options) {
  Probe probe(target, start.layer);
  probe.layer.scalar = working_scalar(engine, target, options.tolerance);
  Loss loss(engine, target, probe);

  // The error says how far the weights may have to go, so it scales the shake and the rate.
  const ElementType type{probe.layer.scalar, probe.layer.complex};
  const std::size_t elements = start.twiddle.size() / (type.complex ? 2 : 1);
  const Tensor twiddle(engine, type, elements);
  const Tensor gradient(engine, type, elements);
  twiddle.write(shaken(start, error / 10, options.seed));
  const Adam settings{.rate = options.rate * error, .beta2 = 0.99, .epsilon = 1e-18};
  Optimizer adam(engine, settings, type, elements);

  Descended best{start};
  double best_error = error;
  double last_error = std::numeric_limits<double>::infinity();
  Event stepped;
  for (int halvings = 0;
       best.steps < options.steps && best_error > options.tolerance && halvings < max_halvings;) {
    const std::size_t steps = std::min(round_steps, options.steps - best.steps);
    for (std::size_t step = 0; step < steps; ++step) {
      const Event found = loss.find_gradient(twiddle, gradient, stepped);
      stepped = adam.step(engine.queue(), twiddle, gradient, {found});
    }
    best.steps += steps;

    const double new_error = target.relative(loss.squared_error(twiddle, stepped));
    if (new_error < best_error) {
      twiddle.read(best.factors.twiddle);
      best_error = new_error;
    }
    const bool gained = new_error < last_error * (1 - least_gain);  // Not if it is NaN.
    if (!gained) adam.set_rate(std::ldexp(settings.rate, -++halvings));
    last_error = new_error;
    if (options.progress) options.progress(best.steps, best_error);
  }
  return best;
}

}  // namespace papilio::detail::fitting
