#include <papilio/convolution.hpp>

#include "runtime/plan_state.hpp"
#include "runtime/staging.hpp"

namespace papilio {

struct PAPILIO_LOCAL Filter::State {
  boost::compute::context context;
  detail::Sizes layout;
  boost::compute::buffer spectrum;
  Event ready;
};

namespace {

/// The planner's other direction takes taps to their spectrum.
constexpr Direction preparation = Direction::inverse;

void check_filter(const Filter::State& filter, const detail::Schedule& schedule,
                  cl_context context) {
  if (filter.context.get() != context) {
    throw InvalidArgument("filter belongs to another context: prepare it with this plan");
  }
  if (filter.layout != schedule.spectrum_layout) {
    throw InvalidArgument("filter was prepared for another convolution: prepare it with this plan");
  }
}

}  // namespace

Event Filter::ready() const { return state_->ready; }

Filter Convolver::prepare(Queue queue, Buffer taps, WaitList wait) const {
  const Engine::State& engine = state().engine();
  detail::check_queue(queue, engine);
  detail::Call call{state().pipeline(preparation)};
  const detail::Schedule& schedule = call.pipeline.schedule;
  const detail::BufferArgument source("taps", taps, schedule.input, engine.context);
  source.require_readable();

  auto spectrum = engine.allocate("a filter", schedule.output.bytes());
  call.addresses[detail::Memory::input] = source.address();
  call.addresses[detail::Memory::output] = {spectrum.get()};
  Event ready = state().enqueue(call, {}, queue, wait);
  // Another queue may wait for these commands only once they have been flushed.
  detail::check("flush the queue", clFlush(queue));
  return Filter(std::make_shared<const Filter::State>(Filter::State{
      engine.context, schedule.spectrum_layout, std::move(spectrum), std::move(ready)}));
}

Filter Convolver::prepare(HostInput taps) const {
  const Engine::State& engine = state().engine();
  detail::check_host_array("taps", taps, state().pipeline(preparation).schedule.input);
  const auto copy = engine.allocate("taps", taps.bytes.size(),
                                    CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, taps.bytes.data());
  Filter filter = prepare(engine.queue, copy.get());
  filter.ready().wait();
  return filter;
}

std::size_t Convolver::scratch_bytes(Placement placement) const {
  return state().pipeline(Direction::forward, placement).schedule.scratch_bytes;
}

Event Convolver::forward(Queue queue, const Filter& filter, Buffer in, Buffer out, WaitList wait,
                         Scratch scratch) const {
  detail::Call call = state().accept(Direction::forward, queue, in, out, scratch);
  check_filter(*filter.state_, call.pipeline.schedule, state().engine().context);
  call.addresses[detail::Memory::spectrum] = {filter.state_->spectrum.get()};
  return state().enqueue(call, settings(), queue, wait, filter.state_->ready);
}

void Convolver::forward(const Filter& filter, HostInput in, HostOutput out) const {
  const Engine::State& engine = state().engine();
  detail::run_on_host_arrays(
      engine, state().pipeline(Direction::forward).schedule, in, out,
      [&](Buffer source, Buffer target) { return forward(engine.queue, filter, source, target); });
}

}  // namespace papilio
