#include <papilio/plans.hpp>

#include <utility>

#include <algorithm>

#include "runtime/plan_state.hpp"

namespace papilio {
namespace {

Event run(Plan::State& plan, const Plan::Settings& settings, Direction direction,
          cl_command_queue queue, Buffer in, Buffer out, WaitList wait, Scratch scratch) {
  return plan.enqueue(plan.accept(direction, queue, in, out, scratch), settings, queue, wait);
}

void run(Plan::State& plan, const Plan::Settings& settings, Direction direction, HostInput in,
         HostOutput out) {
  plan.run_on_host(direction, settings, in, out,
                   [&](Plan::State& part, const Plan::Settings& its, Buffer source, Buffer target) {
                     return run(part, its, direction, plan.engine().queue, source, target, {}, {});
                   });
}

}  // namespace

std::size_t Transform::scratch_bytes(Placement placement) const {
  const auto needed = [&](Direction direction) {
    return state().pipeline(direction, placement).schedule.scratch_bytes;
  };
  const std::size_t forward = needed(Direction::forward);
  try {
    return std::max(forward, needed(Direction::inverse));
  } catch (const DeviceError&) {
    throw;
  } catch (const Error&) {
    // It runs only forward. Its input may overlap itself, or its inverse need too much scratch.
    return forward;
  }
}

Event Transform::forward(Queue queue, Buffer in, Buffer out, WaitList wait, Scratch scratch) const {
  return run(state(), settings(), Direction::forward, queue, in, out, wait, scratch);
}

Event Transform::inverse(Queue queue, Buffer in, Buffer out, WaitList wait, Scratch scratch) const {
  return run(state(), settings(), Direction::inverse, queue, in, out, wait, scratch);
}

void Transform::forward(HostInput in, HostOutput out) const {
  run(state(), settings(), Direction::forward, in, out);
}

void Transform::inverse(HostInput in, HostOutput out) const {
  run(state(), settings(), Direction::inverse, in, out);
}

}  // namespace papilio
