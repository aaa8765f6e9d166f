#include "support/checks.hpp"

#include <cmath>
#include <functional>
#include <numeric>

#include <fmt/ranges.h>

namespace papilio::test {
namespace {

/// One direction of a plan, and what it should make of some input.
struct Run {
  std::function<Event(Buffer, Buffer)> enqueue;
  ElementType in_type;
  ElementType out_type;
  Values input;
  Values expected;
  double bound = 0;
};

void check_run(const Engine& engine, const Run& run, const Trial& trial) {
  const GuardedArray in(engine, run.in_type, run.input, trial.in_offset);
  const GuardedArray out(engine, run.out_type, run.expected.size(), trial.out_offset);
  run.enqueue(in, out).wait();
  const double out_of_place_error = reference::relative_error(out.read(), run.expected);
  CHECK(out_of_place_error <= run.bound);
  const bool input_kept = in.read() == run.input;
  CHECK(input_kept);

  if (trial.in_place && run.in_type == run.out_type && run.input.size() == run.expected.size()) {
    run.enqueue(in, in).wait();
    const double in_place_error = reference::relative_error(in.read(), run.expected);
    CHECK(in_place_error <= run.bound);
  }
}

std::size_t product(const std::vector<std::size_t>& lengths) {
  return std::reduce(lengths.begin(), lengths.end(), std::size_t{1}, std::multiplies{});
}

long double divisor(Norm norm, Direction direction, std::size_t length) {
  const auto points = static_cast<long double>(length);
  if (norm == Norm::ortho) return std::sqrt(points);
  return (norm == Norm::forward) == (direction == Direction::forward) ? points : 1;
}

/// A transform as the checks see it. The types are those of the forward direction.
struct Definition {
  ElementType in_type;
  ElementType out_type;
  std::size_t elements = 0;
  std::size_t length = 0;
  Norm norm = Norm::backward;
  std::function<Values(const Values&, reference::Sign)> unscaled;
};

void check_both_directions(const Engine& engine, const Transform& plan,
                           const Definition& definition, const Trial& trial) {
  for (const Direction direction : {Direction::forward, Direction::inverse}) {
    const bool forward = direction == Direction::forward;
    INFO("forward: ", forward, "\n", plan.explain(direction));
    const ElementType in_type = forward ? definition.in_type : definition.out_type;
    const ElementType out_type = forward ? definition.out_type : definition.in_type;
    const Values input = random_values(in_type, definition.elements);
    Values expected =
        definition.unscaled(input, forward ? reference::Sign::forward : reference::Sign::inverse);
    for (auto& value : expected) {
      value /= divisor(definition.norm, direction, definition.length);
      if (!out_type.complex) value.imag(0);
    }
    const auto enqueue = [&](Buffer in, Buffer out) {
      return forward ? plan.forward(engine.queue(), in, out)
                     : plan.inverse(engine.queue(), in, out);
    };
    const double bound = error_bound(in_type.scalar, definition.length);
    check_run(engine, {enqueue, in_type, out_type, input, expected, bound}, trial);
  }
}

double layer_bound(Scalar scalar) { return scalar == Scalar::f64 ? 1e-14 : 1e-6; }

std::string describe(const Engine& engine, Scalar scalar) {
  const DeviceLimits& limits = engine.device().limits;
  return fmt::format("{}, local_bytes {}, max_group_size {}, vector_bytes {}",
                     scalar == Scalar::f64 ? "f64" : "f32", limits.local_bytes,
                     limits.max_group_size, limits.vector_bytes);
}

}  // namespace

Transform check(const Engine& engine, const Fft& problem, const Trial& trial) {
  INFO(fmt::format("FFT of {} over {}, {}", problem.shape, problem.axes,
                   describe(engine, problem.scalar)));
  std::size_t length = 1;
  for (const int axis : problem.axes) {
    length *= axis < 0 ? problem.shape.end()[axis] : problem.shape.begin()[axis];
  }
  const auto unscaled = [&](const Values& input, reference::Sign sign) {
    return reference::dft(input, problem.shape, problem.axes, sign);
  };
  Transform plan = engine.plan(problem, trial.tuning);
  check_both_directions(engine, plan,
                        {.in_type = {problem.scalar, !problem.real_input},
                         .out_type = {problem.scalar, true},
                         .elements = product(problem.shape),
                         .length = length,
                         .norm = problem.norm,
                         .unscaled = unscaled},
                        trial);
  return plan;
}

Transform check(const Engine& engine, const Hadamard& problem, const Trial& trial) {
  INFO(fmt::format("Hadamard of {} rows of {}, {}", problem.batch, problem.size,
                   describe(engine, problem.scalar)));
  const auto unscaled = [&](const Values& input, reference::Sign) {
    return reference::hadamard(input, problem.size);
  };
  Transform plan = engine.plan(problem, trial.tuning);
  check_both_directions(engine, plan,
                        {.in_type = {problem.scalar},
                         .out_type = {problem.scalar},
                         .elements = problem.batch * problem.size,
                         .length = problem.size,
                         .norm = problem.norm,
                         .unscaled = unscaled},
                        trial);
  return plan;
}

Layer check(const Engine& engine, const Butterfly& problem, const Trial& trial) {
  const ElementType type{problem.scalar, problem.complex};
  const auto parameters = random_layer(problem);
  INFO(fmt::format("{} rows from {} to {}, blocks {}, increasing {}, complex {}, bias {}, {}",
                   problem.batch, problem.in_size, parameters.out_size, problem.blocks,
                   parameters.increasing_stride, problem.complex, problem.bias,
                   describe(engine, problem.scalar)));
  Layer layer = engine.plan(problem, trial.tuning);
  INFO(layer.explain());

  const GuardedArray twiddle(engine, type, parameters.twiddle, trial.in_offset);
  const GuardedArray bias(engine, type, problem.bias ? parameters.bias : Values(1),
                          trial.in_offset);
  const Weights weights = layer.prepare(engine.queue(), twiddle, problem.bias ? bias : Buffer{});
  const auto enqueue = [&](Buffer in, Buffer out) {
    return layer.forward(engine.queue(), weights, in, out);
  };
  const Values input = random_values(type, problem.batch * problem.in_size);
  const Values expected = reference::butterfly(parameters, input);
  check_run(engine, {enqueue, type, type, input, expected, layer_bound(problem.scalar)}, trial);
  return layer;
}

reference::Layer<long double> random_layer(const Butterfly& problem, unsigned seed) {
  const ElementType type{problem.scalar, problem.complex};
  const std::size_t out_size = problem.out_size.value_or(problem.in_size);
  // Noise around a rotation: general matrices whose long products stay well conditioned.
  Values twiddle = random_values(type, product(twiddle_shape(problem)), seed + 100);
  for (std::size_t i = 0; i < twiddle.size(); ++i) {
    twiddle[i] = twiddle[i] / 4.0L + (i % 4 == 1 ? -0.6875L : 0.6875L);
  }
  return {.in_size = problem.in_size,
          .out_size = out_size,
          .blocks = problem.blocks,
          .increasing_stride = problem.stride == Stride::increasing,
          .twiddle = decode(encode(twiddle, type), type),
          .bias = random_values(type, problem.bias ? out_size : 0, seed + 200)};
}

void check_layer_output(const Values& actual, const Values& expected, Scalar scalar) {
  CHECK(reference::relative_error(actual, expected) <= layer_bound(scalar));
}

void check_spectra(const Values& actual, const Values& rows, std::size_t length) {
  const Values expected = reference::dft(rows, {rows.size() / length, length}, {1});
  CHECK(reference::relative_error(actual, expected) <= error_bound(Scalar::f32, length));
}

}  // namespace papilio::test
