#include "checks/checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

namespace papilio::checks {

boost::compute::command_queue unordered_queue(const Engine& engine) {
  const boost::compute::device device(engine.device().id);
  const auto offered = device.get_info<cl_command_queue_properties>(CL_DEVICE_QUEUE_PROPERTIES);
  return {boost::compute::context(engine.context()), device,
          offered & (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE)};
}

void run_with_scratch(const Engine& engine, std::size_t bytes,
                      const std::function<Event(Scratch)>& enqueue) {
  if (bytes == 0) return enqueue({}).wait();

  constexpr std::size_t byte_offset = 32;  // The least alignment that a caller may give.
  constexpr ElementType unit{Scalar::f16};
  const GuardedArray scratch(engine, unit, bytes / unit.bytes(), byte_offset / unit.bytes());
  enqueue({Buffer(scratch).memory, byte_offset}).wait();
  in_context("in the scratch", [&] { scratch.check_ends(); });
}

void execute(const Engine& engine, const Run& run, Buffer in, Buffer out, Placement placement,
             const Trial& trial) {
  run_with_scratch(engine, trial.own_scratch ? run.scratch_bytes(placement) : 0,
                   [&](Scratch scratch) { return run.enqueue(in, out, scratch); });
}

void check_run(const Engine& engine, const Run& run, const Trial& trial) {
  GuardedArray in(engine, run.source, trial.in_offset);
  const GuardedArray out(engine, run.target, trial.out_offset);
  in.write(random_values(run.source.type, run.source.count()));
  const Values input = in.read();  // Elements that overlap hold one value.
  const Values expected = run.apply(input);

  const std::vector<std::byte> before = in.bytes();
  in_context(fmt::format("out of place: {}, {}", run.problem, describe(engine)), [&] {
    execute(engine, run, in, out, Placement::out_of_place, trial);
    check_error(reference::relative_error(out.read(), expected), run.bound, "the output",
                trial.tally);
    require(in.bytes() == before, "the input was changed");
  });

  if (!trial.in_place || run.source.storage.planar != run.target.storage.planar) return;
  in_context(fmt::format("in place: {}, {}", run.problem, describe(engine)), [&] {
    auto [source, target] = GuardedArray::in_place(engine, run.source, run.target, trial.in_offset);
    source.write(input);
    execute(engine, run, source, target, Placement::in_place, trial);
    check_error(reference::relative_error(target.read(), expected), run.bound, "the output",
                trial.tally);
  });
}

std::string describe(const Engine& engine) {
  const DeviceLimits& limits = engine.device().limits;
  return fmt::format("local_bytes {}, max_group_size {}, vector_bytes {}", limits.local_bytes,
                     limits.max_group_size, limits.vector_bytes);
}

void check_error(double error, double bound, std::string_view result, Tally* tally) {
  error = std::fmin(error, std::numeric_limits<double>::infinity());  // fmin passes over a NaN.
  if (tally != nullptr)
    *tally = {std::max(tally->error, error), std::max(tally->share, error / bound)};
  if (error > bound) {
    throw Mismatch(fmt::format("{} has a relative error of {:.3g}, over the bound of {:.3g}",
                               result, error, bound));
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

void check_direction(const Engine& engine, const Transform& plan, const Definition& definition,
                     Direction direction, Trial trial) {
  trial.in_place &= !definition.input.overlaps_itself();
  in_context(fmt::format("{}:\n{}", direction == Direction::forward ? "forward" : "inverse",
                         plan.explain(direction)),
             [&] { check_run(engine, run_of(engine, plan, definition, direction), trial); });
}

void check_plan(const Engine& engine, const Transform& plan, const Definition& definition,
                const Trial& trial) {
  check_direction(engine, plan, definition, Direction::forward, trial);
  if (definition.input.overlaps_itself()) return;
  check_direction(engine, plan, definition, Direction::inverse, trial);
}

Rfft padded(Rfft problem) {
  problem.input = {.strides = padded_strides(problem)};
  problem.output = {};
  return problem;
}

}  // namespace papilio::checks
