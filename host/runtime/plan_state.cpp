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
    : engine_(std::move(engine)), planner_(std::move(planner)), tuning_(tuning) {
  if (directions == detail::Directions::forward_only) {
    no_inverse_ = std::make_exception_ptr(
        InvalidArgument("direction is inverse, but this plan runs only forward"));
  }
  auto inverse = std::async(std::launch::async, [this] { pipeline(Direction::inverse); });
  pipeline(Direction::forward);
  try {
    inverse.get();
  } catch (const DeviceError&) {
    throw;
  } catch (const Error&) {
    // The problem runs forward. Its input may overlap itself, or its inverse need too much scratch.
    no_inverse_ = std::current_exception();
  }
}

const Pipeline& Plan::State::pipeline(Direction direction, Placement placement) {
  if (direction == Direction::inverse && no_inverse_) std::rethrow_exception(no_inverse_);
  Variant& variant =
      variants_.at(static_cast<std::size_t>(direction)).at(static_cast<std::size_t>(placement));
  const std::scoped_lock lock(variant.mutex);
  if (!variant.pipeline) {
    variant.pipeline = build_pipeline(*engine_, tables_, planner_,
                                      {engine_->device.limits, tuning_, direction, placement});
  }
  return *variant.pipeline;
}

detail::Call Plan::State::accept(Direction direction, cl_command_queue queue, Buffer in, Buffer out,
                                 Scratch scratch) {
  detail::check_queue(queue, *engine_);
  const Pipeline& out_of_place = pipeline(direction);
  const detail::Schedule& arrays = out_of_place.schedule;
  const BufferArgument input("in", in, arrays.input, engine_->context);
  const BufferArgument output("out", out, arrays.output, engine_->context);
  input.require_readable();
  output.require_writable();

  const bool in_place = input.starts_with(output);
  detail::Call call{in_place ? pipeline(direction, Placement::in_place) : out_of_place,
                    input.address(), output.address()};
  if (in_place) {
    // One handle serves as both, since OpenCL leaves the use of aliasing sub-buffers undefined.
    const BufferArgument& larger = arrays.input.bytes() > arrays.output.bytes() ? input : output;
    larger.require_readable();
    larger.require_writable();
    call.input = call.output = larger.address();
  } else {
    input.require_apart_from(output);
    if (std::ranges::count(out_of_place.passes, Memory::output, &detail::Launch::reads) > 0) {
      output.require_readable();
    }
  }

  if (scratch.memory != nullptr && call.pipeline.schedule.scratch_bytes > 0) {
    const BufferArgument lent(scratch, call.pipeline.schedule, engine_->context);
    lent.require_apart_from(input);
    lent.require_apart_from(output);
    call.scratch = lent.address();
  }
  return call;
}

void Plan::State::enqueue(const detail::Call& call, detail::Chain& chain, cl_mem weights) {
  const auto enqueue_passes = [&](Address scratch) {
    const auto address_of = [&](Memory memory) {
      if (memory == Memory::input) return call.input;
      return memory == Memory::output ? call.output : scratch;
    };
    for (const detail::Launch& pass : call.pipeline.passes) {
      pass.enqueue(chain, address_of(pass.reads()), address_of(pass.writes()), weights);
    }
  };
  const std::size_t bytes = call.pipeline.schedule.scratch_bytes;
  if (bytes > 0 && call.scratch.data.memory == nullptr) {
    scratch_.lend(*engine_, bytes, chain, [&](cl_mem own) { enqueue_passes({{own}}); });
  } else {
    enqueue_passes(call.scratch);
  }
}

}  // namespace papilio
