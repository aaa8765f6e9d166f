#include <algorithm>
#include <papilio/plans.hpp>

#include "runtime/plan_state.hpp"

namespace papilio {
namespace {

using detail::BufferArgument;
using detail::Memory;
using detail::Wanted;

/// The checked arrays of a call, which it either reads or writes.
class Arguments {
 public:
  Arguments(const detail::Schedule& layer, cl_context context) : layer_(layer), context_(context) {}

  void add_read(Memory memory, std::string_view name, Buffer buffer, const detail::Extent& extent) {
    add(read, memory, name, buffer, extent).require_readable();
  }

  void add_twiddle(Buffer twiddle) {
    add_read(Memory::twiddle, "twiddle", twiddle, layer_.twiddle);
    if (twiddle.offset % 4 != 0) {
      throw InvalidArgument(fmt::format(
          "twiddle starts at element {}: give a multiple of 4, a whole matrix", twiddle.offset));
    }
  }

  /// Takes nothing for a null buffer. Add the arrays that are read first.
  void add_written(Memory memory, std::string_view name, Buffer buffer,
                   const detail::Extent& extent) {
    if (buffer.memory == nullptr) return;
    const BufferArgument& added = add(written, memory, name, buffer, extent);
    added.require_writable();
    for (const auto* others : {&read, &written}) {
      for (const BufferArgument& other : *others) {
        if (&other != &added) added.require_apart_from(other);
      }
    }
  }

  void check_has_bias(std::string_view name, Buffer bias) const {
    if (bias.memory == nullptr || layer_.bias.elements > 0) return;
    throw InvalidArgument(
        fmt::format("{} was given to a layer without a bias: plan with .bias = true", name));
  }

  using List = boost::container::static_vector<BufferArgument, 3>;
  List read;
  List written;
  detail::Addresses addresses;

 private:
  const BufferArgument& add(List& list, Memory memory, std::string_view name, Buffer buffer,
                            const detail::Extent& extent) {
    addresses[memory] = list.emplace_back(name, buffer, extent, context_).address();
    return list.back();
  }

  const detail::Schedule& layer_;
  cl_context context_;
};

std::span<const BufferArgument> as_span(const Arguments::List& list) {
  return {list.data(), list.size()};
}

Wanted wanted_by(const Gradients& gradients) {
  const bool of_input = gradients.input.memory != nullptr;
  const bool of_weights = gradients.twiddle.memory != nullptr || gradients.bias.memory != nullptr;
  if (of_weights) return of_input ? Wanted::all : Wanted::weights;
  if (!of_input) throw InvalidArgument("gradients has only null buffers: give one or more");
  return Wanted::input;
}

Event run_forward(Plan::State& plan, const Plan::Settings& settings, cl_command_queue queue,
                  const Weights& weights, Buffer in, Buffer out, WaitList wait, Scratch scratch) {
  const detail::Schedule& layer = plan.pipeline(Direction::forward).schedule;
  Arguments arguments(layer, plan.engine().context);
  arguments.add_twiddle(weights.twiddle);
  arguments.check_has_bias("bias", weights.bias);
  if (layer.bias.elements > 0) arguments.add_read(Memory::bias, "bias", weights.bias, layer.bias);

  detail::Call call =
      plan.accept(Direction::forward, queue, in, out, scratch, as_span(arguments.read));
  for (const Memory memory : {Memory::twiddle, Memory::bias})
    call.addresses[memory] = arguments.addresses[memory];
  return plan.enqueue(call, settings, queue, wait);
}

}  // namespace

std::size_t Layer::scratch_bytes(Direction direction, Placement placement) const {
  if (direction == Direction::forward)
    return state().pipeline(direction, placement).schedule.scratch_bytes;
  std::size_t most = 0;
  for (const Wanted wanted : {Wanted::all, Wanted::input, Wanted::weights}) {
    most = std::max(
        most, state().pipeline(direction, Placement::out_of_place, wanted).schedule.scratch_bytes);
  }
  return most;
}

Event Layer::forward(Queue queue, const Weights& weights, Buffer in, Buffer out, WaitList wait,
                     Scratch scratch) const {
  return run_forward(state(), settings(), queue, weights, in, out, wait, scratch);
}

void Layer::forward(const Weights& weights, HostInput in, HostOutput out) const {
  state().run_on_host(Direction::forward, settings(), in, out,
                      [&](State& part, const Settings& its, Buffer source, Buffer target) {
                        return run_forward(part, its, part.engine().queue, weights, source, target,
                                           {}, {});
                      });
}

Event Layer::backward(Queue queue, const Weights& weights, Buffer in, Buffer grad_out,
                      const Gradients& gradients, WaitList wait, Scratch scratch) const {
  detail::check_queue(queue, state().engine());
  const Wanted wanted = wanted_by(gradients);
  const detail::Schedule& layer = state().pipeline(Direction::forward).schedule;
  if (hooks_of(layer.passes) != nullptr) {
    throw InvalidArgument(
        "a layer with hooks has no backward pass, since their derivatives are unknown");
  }
  Arguments arguments(layer, state().engine().context);
  arguments.add_twiddle(weights.twiddle);
  if (wanted != Wanted::input) arguments.add_read(Memory::activations, "in", in, layer.input);
  arguments.add_read(Memory::input, "grad_out", grad_out, layer.output);
  arguments.check_has_bias("gradients.bias", gradients.bias);
  arguments.add_written(Memory::output, "gradients.input", gradients.input, layer.input);
  arguments.add_written(Memory::twiddle_gradient, "gradients.twiddle", gradients.twiddle,
                        layer.twiddle);
  arguments.add_written(Memory::bias_gradient, "gradients.bias", gradients.bias, layer.bias);

  detail::Call call{state().pipeline(Direction::backward, Placement::out_of_place, wanted),
                    arguments.addresses};
  state().accept_scratch(call, scratch, {as_span(arguments.read), as_span(arguments.written)});
  return state().enqueue(call, settings(), queue, wait);
}

}  // namespace papilio
