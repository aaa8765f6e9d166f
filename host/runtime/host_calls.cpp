// What Plan::State does for calls on host data.

#include "runtime/chunk_hooks.hpp"
#include "runtime/plan_state.hpp"
#include "runtime/staging.hpp"

namespace papilio {

using detail::Chunk;
using detail::Schedule;
using detail::Sizes;

Plan::State::State(State& whole, const Sizes& lengths, Direction direction)
    : engine_(whole.engine_),
      problem_(detail::part_of(whole.problem_, lengths)),
      tuning_(whole.tuning_),
      limits_(whole.limits_) {
  if (const auto& hooks = whole.hooks_) {
    hooks_ = std::make_shared<const Hooks>(
        chunk_hooks(*hooks, detail::batch_of(whole.problem_, hooks->direction),
                    whole.pipeline(hooks->direction).schedule, lengths));
  }
  build_first(direction);
}

Plan::State& Plan::State::part(const Sizes& lengths, Direction direction) {
  return *parts_.get(lengths, [&] { return std::make_unique<State>(*this, lengths, direction); });
}

detail::Overhead Plan::State::overhead_of(const detail::Problem& problem,
                                          const Schedule& schedule) const {
  if (!std::holds_alternative<Convolution>(problem))
    return {{schedule.scratch_bytes}, schedule.twiddle.bytes() + schedule.bias.bytes()};
  const Schedule filter = detail::schedule_of(problem, {limits_, tuning_, Direction::inverse});
  return {
      {schedule.scratch_bytes, filter.input.bytes(), filter.output.bytes(), filter.scratch_bytes}};
}

const detail::Workload& Plan::State::workload(Direction direction) {
  return workloads_.get(direction, [&] {
    const Schedule& schedule = pipeline(direction).schedule;
    detail::Workload whole{detail::batch_of(problem_, direction), schedule.input, schedule.output,
                           overhead_of(problem_, schedule)};
    if (whole.arrays_lie_alike() && !std::holds_alternative<Convolution>(problem_)) {
      const detail::Request in_place{
          limits_, tuning_for(direction), direction, Placement::in_place, {}, hooks_};
      whole.suits_one_buffer = detail::schedule_of(problem_, in_place).scratch_bytes == 0;
    }
    return whole;
  });
}

const detail::Division& Plan::State::division(Direction direction) {
  const auto of_chunk = [&](const Sizes& lengths) {
    const detail::Problem chunk = detail::part_of(problem_, lengths);
    return overhead_of(chunk,
                       detail::schedule_of(chunk, {limits_, tuning_, direction, {}, {}, hooks_}));
  };
  return divisions_.get(direction,
                        [&] { return divide(workload(direction), of_chunk, engine_->device); });
}

Plan::Settings Plan::State::settings_for(const Chunk& chunk, Direction direction,
                                         const Settings& settings) {
  if (!hooks_ || hooks_->direction != direction) return {};
  require_hook_arguments(settings);
  return {chunk_arguments(*hooks_, workload(direction).batch, chunk, settings.hook_arguments)};
}

void Plan::State::run_on_host(Direction direction, const Settings& settings, HostInput in,
                              HostOutput out, const Run& run) {
  const auto whole = [&](Buffer source, Buffer target) {
    return run(*this, {settings.hook_arguments}, source, target);
  };
  const auto chunk = [&](const Chunk& box, Buffer source, Buffer target) {
    return run(part(box.lengths, direction), settings_for(box, direction, settings), source,
               target);
  };
  run_on_host_arrays(*engine_, division(direction), in, out, {whole, chunk});
}

}  // namespace papilio
