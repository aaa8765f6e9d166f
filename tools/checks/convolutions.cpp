#include "checks/convolutions.hpp"

#include <array>

#include <fmt/ranges.h>

namespace papilio::checks {
namespace {

Values convolved(const Convolution& problem, const Values& signal, const Values& taps) {
  if (problem.scalar == Scalar::f64) return reference::convolve(problem, signal, taps);
  return reference::widen<long double>(reference::convolve(
      problem, reference::widen<double>(signal), reference::widen<double>(taps)));
}

}  // namespace

std::string name_of(const Convolution& problem) {
  constexpr std::array modes{"full", "same", "valid", "causal", "circular"};
  return fmt::format("{} {} {} {} of {} with {} over {}",
                     modes.at(static_cast<std::size_t>(problem.mode)),
                     problem.complex ? "complex" : "real", name_of(problem.scalar),
                     problem.correlate ? "correlation" : "convolution", problem.shape,
                     problem.filter_shape, problem.axes);
}

ArrayLayout input_layout(const Convolution& problem) {
  return {{problem.scalar, problem.complex}, problem.shape};
}

ArrayLayout output_layout(const Convolution& problem) {
  return {{problem.scalar, problem.complex}, reference::convolved_shape(problem)};
}

Values random_taps(const Convolution& problem, unsigned seed) {
  return random_values(input_layout(problem).type, product(problem.filter_shape), seed);
}

void check_convolved(const Convolution& problem, const Values& actual, const Values& signal,
                     const Values& taps) {
  check_error(reference::relative_error(actual, convolved(problem, signal, taps)),
              reference::error_bound(problem), name_of(problem));
}

Run run_of(const Engine& engine, const Convolver& convolver, const Convolution& problem,
           const Trial& trial) {
  const Values taps = random_taps(problem);
  const GuardedArray on_device(engine, input_layout(problem).type, taps, trial.in_offset);
  const Filter filter = convolver.prepare(engine.queue(), on_device);
  filter.ready().wait();
  require(on_device.read() == taps, "the taps were changed");

  const auto enqueue = [=](Buffer in, Buffer out, Scratch scratch) {
    return convolver.forward(engine.queue(), filter, in, out, {}, scratch);
  };
  return {.problem = name_of(problem),
          .enqueue = enqueue,
          .scratch_bytes = [=](Placement placement) { return convolver.scratch_bytes(placement); },
          .source = input_layout(problem),
          .target = output_layout(problem),
          .apply = [=](const Values& signal) { return convolved(problem, signal, taps); },
          .bound = reference::error_bound(problem, convolver.passes())};
}

Convolver check(const Engine& engine, const Convolution& problem, const Trial& trial) {
  Convolver convolver = engine.plan(problem, trial.tuning);
  require(output_shape(problem) == reference::convolved_shape(problem), "the shape is wrong");
  in_context(convolver.explain(),
             [&] { check_run(engine, run_of(engine, convolver, problem, trial), trial); });
  return convolver;
}

}  // namespace papilio::checks
