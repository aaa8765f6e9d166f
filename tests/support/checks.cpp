#include "support/checks.hpp"

#include <tuple>

#include <fmt/core.h>

namespace papilio::test {

void run_with_scratch(const Engine& engine, std::size_t bytes,
                      const std::function<Event(Scratch)>& enqueue) {
  if (bytes == 0) return enqueue({}).wait();

  constexpr std::size_t byte_offset = 32;  // The least alignment that a caller may give.
  constexpr ElementType unit{Scalar::f16};
  const GuardedArray scratch(engine, unit, bytes / unit.bytes(), byte_offset / unit.bytes());
  enqueue({Buffer(scratch).memory, byte_offset}).wait();
  std::ignore = scratch.read();
}

void check_run(const Engine& engine, const Run& run, const Trial& trial) {
  const auto execute = [&](Buffer in, Buffer out, Placement placement) {
    run_with_scratch(engine, trial.own_scratch ? run.scratch_bytes(placement) : 0,
                     [&](Scratch scratch) { return run.enqueue(in, out, scratch); });
  };
  GuardedArray in(engine, run.source, trial.in_offset);
  const GuardedArray out(engine, run.target, trial.out_offset);
  in.write(random_values(run.source.type, run.source.count()));
  const Values input = in.read();  // Elements that overlap hold one value.
  const Values expected = run.apply(input);

  const std::vector<std::byte> before = in.bytes();
  execute(in, out, Placement::out_of_place);
  check_error(reference::relative_error(out.read(), expected), run.bound, run.problem, trial.tally);
  const bool input_kept = in.bytes() == before;
  CHECK(input_kept);

  if (!trial.in_place || run.source.storage.planar != run.target.storage.planar) return;
  INFO("in place");
  auto [source, target] = GuardedArray::in_place(engine, run.source, run.target, trial.in_offset);
  source.write(input);
  execute(source, target, Placement::in_place);
  check_error(reference::relative_error(target.read(), expected), run.bound, run.problem,
              trial.tally);
}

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

Run run_of(const Engine& engine, const Transform& plan, const Definition& definition,
           Direction direction) {
  const auto enqueue = [&, direction](Buffer in, Buffer out, Scratch scratch) {
    return direction == Direction::forward ? plan.forward(engine.queue(), in, out, {}, scratch)
                                           : plan.inverse(engine.queue(), in, out, {}, scratch);
  };
  return {
      .problem = definition.name,
      .enqueue = enqueue,
      .scratch_bytes = [&](Placement placement) { return plan.scratch_bytes(placement); },
      .source = definition.source(direction),
      .target = definition.target(direction),
      .apply = [&, direction](const Values& input) { return definition.apply(input, direction); },
      .bound = definition.error_bound(plan.passes(direction))};
}

void check_plan(const Engine& engine, const Transform& plan, const Definition& definition,
                const Trial& trial) {
  const auto check_direction = [&](Direction direction, const Trial& how) {
    const std::string passes = plan.explain(direction);  // It may throw, which INFO must not.
    INFO("forward: ", direction == Direction::forward, "\n", passes);
    check_run(engine, run_of(engine, plan, definition, direction), how);
  };
  const bool input_writable = !definition.input.overlaps_itself();
  Trial possible = trial;
  possible.in_place = trial.in_place && input_writable;
  check_direction(Direction::forward, possible);
  if (input_writable) check_direction(Direction::inverse, possible);
}

Rfft padded(Rfft problem) {
  problem.input = {.strides = padded_strides(problem)};
  problem.output = {};
  return problem;
}

void check_spectra(const Values& actual, const Values& rows, std::size_t length) {
  const Values expected = reference::dft(rows, {rows.size() / length, length}, {1});
  CHECK(reference::relative_error(actual, expected) <= reference::error_bound(Scalar::f32, length));
}

}  // namespace papilio::test
