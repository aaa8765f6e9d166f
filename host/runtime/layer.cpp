#include <papilio/plans.hpp>

#include <utility>

#include "runtime/plan_state.hpp"
#include "runtime/staging.hpp"

namespace papilio {

struct Weights::State {
  boost::compute::context context;
  detail::Packing packing;
  boost::compute::buffer packed;
  Event ready;
};

namespace {

const detail::Packing& packing_of(const detail::Pipeline& layer) {
  return layer.schedule.packing.value();
}

void check_bias(const detail::Packing& packing, bool given) {
  const bool needed = packing.bias.elements > 0;
  if (given && !needed) {
    throw InvalidArgument("bias was given to a layer without one: plan with .bias = true");
  }
  if (needed && !given)
    throw InvalidArgument("bias is missing, and the layer was planned with one");
}

void check_weights(const Weights::State& weights, const detail::Pipeline& layer,
                   cl_context context) {
  if (weights.context.get() != context) {
    throw InvalidArgument("weights belong to another context: prepare them with this layer");
  }
  if (weights.packing != packing_of(layer)) {
    throw InvalidArgument("weights were packed for another layer: prepare them with this one");
  }
}

}  // namespace

Event Weights::ready() const { return state_->ready; }

Weights Layer::prepare(cl_command_queue queue, Buffer twiddle, Buffer bias, WaitList wait) const {
  const Engine::State& engine = state().engine();
  const detail::Pipeline& pipeline = state().pipeline(Direction::forward);
  const detail::Packing& packing = packing_of(pipeline);
  const bool has_bias = bias.memory != nullptr;

  detail::check_queue(queue, engine);
  const detail::BufferArgument source("twiddle", twiddle, packing.twiddle, engine.context);
  source.require_readable();
  check_bias(packing, has_bias);
  if (has_bias) {
    detail::BufferArgument("bias", bias, packing.bias, engine.context).require_readable();
  }

  auto packed = engine.allocate("weights", packing.twiddle.bytes() + packing.bias.bytes());
  detail::Chain chain(queue, wait);
  pipeline.packer.value().enqueue(chain, source.address(), {{packed.get()}});
  if (has_bias) {
    chain.enqueue("copy the bias", clEnqueueCopyBuffer, bias.memory, packed.get(),
                  bias.offset * packing.bias.type.bytes(), packing.twiddle.bytes(),
                  packing.bias.bytes());
  }
  // Another queue may wait for these commands only once they have been flushed.
  detail::check("flush the queue", clFlush(queue));
  return Weights(std::make_shared<const Weights::State>(
      Weights::State{engine.context, packing, std::move(packed), std::move(chain).close()}));
}

Weights Layer::prepare(HostInput twiddle, HostInput bias) const {
  const Engine::State& engine = state().engine();
  const detail::Packing& packing = packing_of(state().pipeline(Direction::forward));
  const bool has_bias = !bias.bytes.empty();
  check_bias(packing, has_bias);

  const auto twiddle_copy = detail::upload(engine, "twiddle", twiddle, packing.twiddle);
  const auto bias_copy =
      has_bias ? detail::upload(engine, "bias", bias, packing.bias) : boost::compute::buffer();
  Weights weights = prepare(engine.queue, twiddle_copy.get(), bias_copy.get());
  weights.ready().wait();
  return weights;
}

Event Layer::forward(cl_command_queue queue, const Weights& weights, Buffer in, Buffer out,
                     WaitList wait, Scratch scratch) const {
  const detail::Call call = state().accept(Direction::forward, queue, in, out, scratch);
  check_weights(*weights.state_, call.pipeline, state().engine().context);

  detail::Chain chain(queue, wait);
  chain.wait_for(weights.state_->ready);
  state().enqueue(call, chain, weights.state_->packed.get());
  return std::move(chain).close();
}

void Layer::forward(const Weights& weights, HostInput in, HostOutput out) const {
  const Engine::State& engine = state().engine();
  detail::run_on_host_arrays(
      engine, state().pipeline(Direction::forward).schedule, in, out,
      [&](Buffer source, Buffer target) { return forward(engine.queue, weights, source, target); });
}

}  // namespace papilio
