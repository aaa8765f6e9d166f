#include "support/checks.hpp"

#include <functional>
#include <tuple>

#include <fmt/core.h>

namespace papilio::test {
namespace {

/// One direction of a plan, and what it should do.
struct Run {
  std::string_view problem;
  std::function<Event(Buffer, Buffer, Scratch)> enqueue;
  ArrayLayout source;
  ArrayLayout target;
  std::function<Values(const Values&)> apply;
  double bound = 0;
};

std::size_t scratch_bytes(const Transform& plan, Placement placement) {
  return plan.scratch_bytes(placement);
}

std::size_t scratch_bytes(const Layer& plan, Placement placement) {
  return plan.scratch_bytes(Direction::forward, placement);
}

void execute(const Engine& engine, const auto& plan, const Run& run, Buffer in, Buffer out,
             Placement placement, bool own_scratch) {
  const std::size_t bytes = own_scratch ? scratch_bytes(plan, placement) : 0;
  if (bytes == 0) return run.enqueue(in, out, {}).wait();

  // The least alignment that a caller may give.
  const std::size_t byte_offset = 32;
  constexpr ElementType unit{Scalar::f16};
  const GuardedArray scratch(engine, unit, bytes / unit.bytes(), byte_offset / unit.bytes());
  run.enqueue(in, out, {Buffer(scratch).memory, byte_offset}).wait();
  std::ignore = scratch.read();
}

void check_run(const Engine& engine, const auto& plan, const Run& run, const Trial& trial) {
  GuardedArray in(engine, run.source, trial.in_offset);
  const GuardedArray out(engine, run.target, trial.out_offset);
  in.write(random_values(run.source.type, run.source.count()));
  const Values input = in.read();  // Elements that overlap hold one value.
  const Values expected = run.apply(input);

  const std::vector<std::byte> before = in.bytes();
  execute(engine, plan, run, in, out, Placement::out_of_place, trial.own_scratch);
  check_error(reference::relative_error(out.read(), expected), run.bound, run.problem, trial.tally);
  const bool input_kept = in.bytes() == before;
  CHECK(input_kept);

  if (!trial.in_place || run.source.storage.planar != run.target.storage.planar) return;
  INFO("in place");
  auto [source, target] = GuardedArray::in_place(engine, run.source, run.target, trial.in_offset);
  source.write(input);
  execute(engine, plan, run, source, target, Placement::in_place, trial.own_scratch);
  check_error(reference::relative_error(target.read(), expected), run.bound, run.problem,
              trial.tally);
}

double layer_bound(Scalar scalar) { return scalar == Scalar::f64 ? 1e-14 : 1e-6; }

}  // namespace

std::string describe(const Engine& engine) {
  const DeviceLimits& limits = engine.device().limits;
  return fmt::format("local_bytes {}, max_group_size {}, vector_bytes {}", limits.local_bytes,
                     limits.max_group_size, limits.vector_bytes);
}

void check_error(double error, double bound, std::string_view problem, Tally* tally) {
  CHECK(error <= bound);
  if (tally == nullptr) return;
  ++tally->results;
  if (error / bound > tally->worst_share) {
    tally->worst_share = error / bound;
    tally->worst_problem = problem;
  }
}

void check_plan(const Engine& engine, const Transform& plan, const Definition& definition,
                const Trial& trial) {
  const auto check_direction = [&](Direction direction, const Trial& how) {
    const bool forward = direction == Direction::forward;
    INFO("forward: ", forward, "\n", plan.explain(direction));
    const auto enqueue = [&](Buffer in, Buffer out, Scratch scratch) {
      return forward ? plan.forward(engine.queue(), in, out, {}, scratch)
                     : plan.inverse(engine.queue(), in, out, {}, scratch);
    };
    check_run(engine, plan,
              {.problem = definition.name,
               .enqueue = enqueue,
               .source = definition.source(direction),
               .target = definition.target(direction),
               .apply = [&](const Values& input) { return definition.apply(input, direction); },
               .bound = definition.error_bound(plan.passes(direction))},
              how);
  };
  const bool input_writable = !definition.input.overlaps_itself();
  Trial possible = trial;
  possible.in_place = trial.in_place && input_writable;
  check_direction(Direction::forward, possible);
  if (input_writable) check_direction(Direction::inverse, possible);
}

Layer check(const Engine& engine, const Butterfly& problem, const Trial& trial) {
  const ElementType type{problem.scalar, problem.complex};
  const auto parameters = random_layer(problem);
  const std::size_t out_size = problem.out_size.value_or(problem.in_size);
  const std::string name = fmt::format(
      "{} rows from {} to {}, blocks {}, increasing {}, complex {}, bias {}, {}", problem.batch,
      problem.in_size, out_size, problem.blocks, problem.stride == Stride::increasing,
      problem.complex, problem.bias, name_of(problem.scalar));
  INFO(name, ", ", describe(engine));
  Layer layer = engine.plan(problem, trial.tuning);
  INFO(layer.explain());

  const GuardedArray twiddle(engine, type, parameters.twiddle, 4 * trial.in_offset);
  const GuardedArray bias(engine, type, problem.bias ? parameters.bias : Values(1),
                          trial.in_offset);
  const Weights weights{twiddle, problem.bias ? bias : Buffer{}};
  const auto enqueue = [&](Buffer in, Buffer out, Scratch scratch) {
    return layer.forward(engine.queue(), weights, in, out, {}, scratch);
  };
  Trial possible = trial;
  possible.in_place = trial.in_place && problem.in_size == out_size;
  check_run(engine, layer,
            {.problem = name,
             .enqueue = enqueue,
             .source = {type, {problem.batch, problem.in_size}},
             .target = {type, {problem.batch, out_size}},
             .apply = [&](const Values& input) { return reference::butterfly(parameters, input); },
             .bound = layer_bound(problem.scalar)},
            possible);
  return layer;
}

Rfft padded(Rfft problem) {
  problem.input = {.strides = padded_strides(problem)};
  problem.output = {};
  return problem;
}

reference::Layer<long double> random_layer(const Butterfly& problem, unsigned seed) {
  const ElementType type{problem.scalar, problem.complex};
  const std::size_t out_size = problem.out_size.value_or(problem.in_size);
  // Noise around a rotation: general matrices whose long products stay well conditioned.
  Values twiddle = random_values(type, product(twiddle_shape(problem)), seed + 100);
  for (std::size_t i = 0; i < twiddle.size(); ++i) {
    twiddle[i] = twiddle[i] / 4.0L + (i % 4 == 1 ? -0.6875L : 0.6875L);
  }
  return {.settings = problem,
          .twiddle = decode(encode(twiddle, type), type),
          .bias = random_values(type, problem.bias ? out_size : 0, seed + 200)};
}

void check_layer_output(const Values& actual, const Values& expected, Scalar scalar) {
  CHECK(reference::relative_error(actual, expected) <= layer_bound(scalar));
}

void check_spectra(const Values& actual, const Values& rows, std::size_t length) {
  const Values expected = reference::dft(rows, {rows.size() / length, length}, {1});
  CHECK(reference::relative_error(actual, expected) <= reference::error_bound(Scalar::f32, length));
}

}  // namespace papilio::test
