#include "runtime/plan_state.hpp"

#include <utility>

namespace papilio {

using detail::BufferArgument;
using detail::Memory;
using detail::Pipeline;

Plan::State::State(std::shared_ptr<Engine::State> engine, detail::Problem problem,
                   const Tuning& tuning, const Hooks& hooks, detail::Recollection recollection)
    : engine_(std::move(engine)),
      problem_(std::move(problem)),
      tuning_(tuning),
      hooks_(detail::checked(hooks)),
      recollection_(std::move(recollection)) {
  if (hooks_) {
    const bool has_inverse = !std::holds_alternative<Convolution>(problem_) &&
                             !std::holds_alternative<Butterfly>(problem_);
    if (!has_inverse && hooks.direction != Direction::forward) {
      throw InvalidArgument("hooks.direction is inverse, but this plan runs hooks only forward");
    }
    probe_.emplace(
        *engine_, hooks,
        detail::schedule_of(problem_, {limits_, tuning_, hooks.direction, {}, {}, hooks_}));
  }
  build_first(hooks_ ? hooks.direction : Direction::forward);
}

void Plan::State::build_first(Direction direction) {
  limits_ = pipeline(direction).limits;
  if (!std::holds_alternative<Convolution>(problem_)) return;
  // Lower limits may lay a filter out differently, so each pipeline follows the other down.
  Direction leader = Direction::forward;
  Direction follower = Direction::inverse;
  while (pipeline(follower).schedule.spectrum_layout != pipeline(leader).schedule.spectrum_layout) {
    limits_ = pipeline(follower).limits;
    variant(leader).pipeline.reset();
    std::swap(leader, follower);
  }
  spectrum_layout_ = pipeline(leader).schedule.spectrum_layout;
  limits_ = pipeline(Direction::forward).limits;
}

Plan::State::Variant& Plan::State::variant(Direction direction, Placement placement,
                                           detail::Wanted wanted) {
  return variants_.at(static_cast<std::size_t>(direction))
      .at(static_cast<std::size_t>(placement))
      .at(static_cast<std::size_t>(wanted));
}

detail::Schedule Plan::State::checked_schedule(const detail::Request& request) const {
  detail::Schedule schedule = detail::schedule_of(problem_, request);
  if (!spectrum_layout_.empty() && schedule.spectrum_layout != spectrum_layout_)
    throw Unsupported("a smaller plan could not read the filters of this one");
  if (request.placement == Placement::in_place) {
    engine_->check_allocation("scratch", schedule.scratch_bytes);
  } else if (schedule.scratch_bytes > request.limits.max_allocation_bytes) {
    // Host data can still go through in chunks.
    const detail::Sizes one(detail::batch_of(problem_, Direction::forward).axes.size(), 1);
    engine_->check_allocation(
        "the scratch of one transform",
        detail::schedule_of(detail::part_of(problem_, one), request).scratch_bytes);
  }
  return schedule;
}

const Pipeline& Plan::State::pipeline(Direction direction, Placement placement,
                                      detail::Wanted wanted) {
  Variant& found = variant(direction, placement, wanted);
  const std::scoped_lock lock(found.mutex);
  if (!found.pipeline) {
    const Tuning tuning = tuning_for(direction);
    found.pipeline =
        build_pipeline(*engine_, tables_,
                       [this](const detail::Request& request) { return checked_schedule(request); },
                       {limits_, tuning, direction, placement, wanted, hooks_});
  }
  return *found.pipeline;
}

detail::Call Plan::State::accept(Direction direction, cl_command_queue queue, Buffer in, Buffer out,
                                 Scratch scratch, std::span<const BufferArgument> constants) {
  detail::check_queue(queue, *engine_);
  const Pipeline& out_of_place = pipeline(direction);
  const detail::Schedule& schedule = out_of_place.schedule;
  const std::array arrays{BufferArgument("in", in, schedule.input, engine_->context),
                          BufferArgument("out", out, schedule.output, engine_->context)};
  const auto& [input, output] = arrays;
  input.require_readable();
  output.require_writable();
  for (const BufferArgument& constant : constants) constant.require_apart_from(output);

  const bool in_place = input.starts_with(output);
  // One handle serves as both, since OpenCL leaves the use of aliasing sub-buffers undefined.
  const BufferArgument& larger = schedule.input.bytes() > schedule.output.bytes() ? input : output;
  if (in_place) {
    larger.require_readable();
    larger.require_writable();
  } else {
    input.require_apart_from(output);
    if (out_of_place.reads_output) output.require_readable();
  }

  detail::Call call{in_place ? pipeline(direction, Placement::in_place) : out_of_place};
  call.addresses[Memory::input] = (in_place ? larger : input).address();
  call.addresses[Memory::input_imaginary] = (in_place ? larger : input).imaginary();
  call.addresses[Memory::output] = (in_place ? larger : output).address();
  call.addresses[Memory::output_imaginary] = (in_place ? larger : output).imaginary();
  accept_scratch(call, scratch, {arrays, constants});
  return call;
}

void Plan::State::accept_scratch(
    detail::Call& call, Scratch scratch,
    std::initializer_list<std::span<const BufferArgument>> arrays) const {
  const std::size_t bytes = call.pipeline.schedule.scratch_bytes;
  if (scratch.memory == nullptr || bytes == 0) return;
  const BufferArgument lent(scratch, bytes, engine_->context);
  for (const auto some : arrays) {
    for (const BufferArgument& array : some) lent.require_apart_from(array);
  }
  call.addresses[Memory::scratch] = lent.address();
}

void Plan::State::check_hook_arguments(std::span<const HookArgument> arguments) const {
  if (!probe_) throw InvalidArgument("this plan has no hooks to take arguments");
  probe_->check(arguments);
}

void Plan::State::require_hook_arguments(const Settings& settings) const {
  if (settings.hook_arguments.size() <
      hooks_->load.parameters.size() + hooks_->store.parameters.size()) {
    throw InvalidArgument("the hooks' arguments are missing: run the plan that with() returns");
  }
}

Event Plan::State::enqueue(detail::Call call, const Settings& settings, cl_command_queue queue,
                           WaitList wait, cl_event also) {
  call.addresses.hook_arguments = settings.hook_arguments;
  if (hooks_of(call.pipeline.schedule.passes) != nullptr) require_hook_arguments(settings);
  const std::size_t bytes = call.pipeline.schedule.scratch_bytes;
  const bool borrows = bytes > 0 && call.addresses[Memory::scratch].memory == nullptr;
  // The pool needs an event to learn when its scratch is free again.
  detail::Chain chain(queue, wait, settings.gives_events || borrows);
  chain.wait_for(also);
  if (borrows) {
    scratch_.lend(*engine_, bytes, chain, [&](cl_mem own) {
      call.addresses[Memory::scratch] = {own};
      call.pipeline.enqueue(chain, call.addresses);
    });
  } else {
    call.pipeline.enqueue(chain, call.addresses);
  }
  return std::move(chain).close();
}

}  // namespace papilio
