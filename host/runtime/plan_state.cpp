#include "runtime/plan_state.hpp"

#include <utility>

namespace papilio {

using detail::BufferArgument;
using detail::Memory;
using detail::Pipeline;

Plan::State::State(std::shared_ptr<Engine::State> engine, detail::Planner planner,
                   const Tuning& tuning, detail::Directions directions, const Hooks& hooks)
    : engine_(std::move(engine)),
      planner_(std::move(planner)),
      tuning_(tuning),
      hooks_(detail::checked(hooks)) {
  if (hooks_) {
    if (directions == detail::Directions::forward_only && hooks.direction != Direction::forward) {
      throw InvalidArgument("hooks.direction is inverse, but this plan runs hooks only forward");
    }
    probe_.emplace(*engine_, hooks, planner_({limits_, tuning_, hooks.direction, {}, {}, hooks_}));
  }
  // What is built later has to agree with it about a prepared filter.
  limits_ = pipeline(hooks_ ? hooks.direction : Direction::forward).limits;
}

const Pipeline& Plan::State::pipeline(Direction direction, Placement placement,
                                      detail::Wanted wanted) {
  Variant& variant = variants_.at(static_cast<std::size_t>(direction))
                         .at(static_cast<std::size_t>(placement))
                         .at(static_cast<std::size_t>(wanted));
  const std::scoped_lock lock(variant.mutex);
  if (!variant.pipeline) {
    variant.pipeline = build_pipeline(*engine_, tables_, planner_,
                                      {limits_, tuning_, direction, placement, wanted, hooks_});
  }
  return *variant.pipeline;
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

Event Plan::State::enqueue(detail::Call call, const Settings& settings, cl_command_queue queue,
                           WaitList wait, cl_event also) {
  call.addresses.hook_arguments = settings.hook_arguments;
  const std::vector<detail::Pass>& passes = call.pipeline.schedule.passes;
  const auto& hooks = passes.front().hooks ? passes.front().hooks : passes.back().hooks;
  if (hooks && call.addresses.hook_arguments.size() <
                   hooks->load.parameters.size() + hooks->store.parameters.size()) {
    throw InvalidArgument("the hooks' arguments are missing: run the plan that with() returns");
  }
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
