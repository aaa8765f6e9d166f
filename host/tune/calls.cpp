#include "tune/calls.hpp"

#include <papilio/error.hpp>

namespace papilio::detail {
namespace {

Schedule runnable_schedule(const Problem& problem, const Request& call) {
  Schedule schedule = schedule_of(problem, call);
  if (schedule.scratch_bytes > call.limits.max_allocation_bytes)
    throw Unsupported("the scratch exceeds one allocation");
  return schedule;
}

bool runs_in_place(const Problem& problem, const Request& call) {
  try {
    const Schedule schedule = runnable_schedule(problem, call);
    return schedule.input.planar == schedule.output.planar;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::vector<Request> calls_of(const Problem& problem, const DeviceLimits& limits,
                              Direction direction) {
  std::vector<Request> calls{{limits, {}, direction}};
  const Request in_place{limits, {}, direction, Placement::in_place};
  if (std::holds_alternative<Butterfly>(problem) && direction == Direction::backward) {
    for (const Wanted wanted : {Wanted::input, Wanted::weights})
      calls.push_back({limits, {}, direction, Placement::out_of_place, wanted});
  } else if (runs_in_place(problem, in_place)) {
    calls.push_back(in_place);
  }
  return calls;
}

void check_plannable(const Problem& problem, std::span<const Request> calls, const Tuning& tuning) {
  for (Request call : calls) {
    call.tuning = tuning;
    runnable_schedule(problem, call);
  }
}

}  // namespace papilio::detail
