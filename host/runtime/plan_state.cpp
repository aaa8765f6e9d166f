#include "runtime/plan_state.hpp"

#include <algorithm>
#include <future>
#include <utility>

namespace papilio {

using detail::Address;
using detail::BufferArgument;
using detail::Memory;
using detail::Pipeline;

Plan::State::State(std::shared_ptr<Engine::State> engine, detail::Planner planner,
                   const Tuning& tuning, detail::Directions directions)
    : engine_(std::move(engine)),
      planner_(std::move(planner)),
      tuning_(tuning),
      directions_(directions) {
  auto inverse = std::async(std::launch::async, [this] {
    if (has_inverse()) pipeline(Direction::inverse);
  });
  pipeline(Direction::forward);
  inverse.get();
}

const Pipeline& Plan::State::pipeline(Direction direction, Placement placement) {
  if (direction == Direction::inverse && !has_inverse()) {
    throw InvalidArgument("direction is inverse, but this plan runs only forward");
  }
  Variant& variant =
      variants_.at(static_cast<std::size_t>(direction)).at(static_cast<std::size_t>(placement));
  const std::scoped_lock lock(variant.mutex);
  if (!variant.pipeline) {
    variant.pipeline = build_pipeline(*engine_, tables_, planner_,
                                      {engine_->device.limits, tuning_, direction, placement});
  }
  return *variant.pipeline;
}

detail::Call Plan::State::accept(Direction direction, cl_command_queue queue, Buffer in,
                                 Buffer out) {
  detail::check_queue(queue, *engine_);
  const Pipeline& out_of_place = pipeline(direction);
  const BufferArgument input("in", in, out_of_place.schedule.input, engine_->context);
  const BufferArgument output("out", out, out_of_place.schedule.output, engine_->context);
  input.require_readable();
  output.require_writable();

  if (input.starts_with(output)) {
    output.require_readable();
    // One handle serves as both, since OpenCL leaves the use of aliasing sub-buffers undefined.
    return {pipeline(direction, Placement::in_place), output.address(), output.address()};
  }
  input.require_apart_from(output);
  if (std::ranges::count(out_of_place.passes, Memory::output, &detail::Launch::reads) > 0) {
    output.require_readable();
  }
  return {out_of_place, input.address(), output.address()};
}

void Plan::State::enqueue(const detail::Call& call, detail::Chain& chain, cl_mem weights) {
  const auto enqueue_passes = [&](cl_mem scratch) {
    const auto address_of = [&](Memory memory) {
      if (memory == Memory::input) return call.input;
      return memory == Memory::output ? call.output : Address{scratch};
    };
    for (const detail::Launch& pass : call.pipeline.passes) {
      pass.enqueue(chain, address_of(pass.reads()), address_of(pass.writes()), weights);
    }
  };
  if (const std::size_t bytes = call.pipeline.schedule.scratch_bytes; bytes > 0) {
    scratch_.lend(*engine_, bytes, chain, enqueue_passes);
  } else {
    enqueue_passes(nullptr);
  }
}

}  // namespace papilio
