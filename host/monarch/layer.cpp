#include <algorithm>
#include <utility>

#include <papilio/engine.hpp>
#include <papilio/monarch.hpp>

#include "monarch/route.hpp"
#include "runtime/memo.hpp"
#include "runtime/staging.hpp"

namespace papilio {

using detail::monarch::Arguments;
using detail::monarch::Role;
using detail::monarch::Route;

struct PAPILIO_LOCAL MonarchLayer::State {
  State(std::shared_ptr<Engine::State> shared, const Monarch& settings)
      : engine(std::move(shared)), problem(settings), layer(settings), division(divide_rows()) {
    forward.build();
  }

  Route& route(Direction direction) {
    return (direction == Direction::forward ? forward : backward).build();
  }

  [[nodiscard]] Monarch with_batch(std::size_t rows) const {
    Monarch part = problem;
    part.batch = rows;
    return part;
  }

  [[nodiscard]] detail::Division divide_rows() const {
    const auto overhead_of = [&](const detail::Sizes& lengths) {
      const auto steps = plan_steps(detail::monarch::Geometry(with_batch(lengths.front())),
                                    Direction::forward, engine->device.limits);
      return detail::Overhead{
          {steps.scratch_elements * layer.type.bytes(), workspace_bytes(blas, steps)},
          extent_of(layer, Role::first).bytes() + extent_of(layer, Role::second).bytes()};
    };
    Device device = engine->device;
    device.limits.max_allocation_bytes = std::min(
        device.limits.max_allocation_bytes, detail::monarch::most_elements * layer.type.bytes());
    const detail::Batch batch{detail::dense_array({layer.batch, layer.in_size}),
                              detail::dense_array({layer.batch, layer.out_size}),
                              {0}};
    return detail::divide({batch, extent_of(layer, Role::in), extent_of(layer, Role::out),
                           overhead_of({layer.batch})},
                          overhead_of, device);
  }

  Event run(Route& steps, cl_command_queue queue, Arguments& arguments, WaitList wait,
            Scratch lent) {
    detail::check_queue(queue, *engine);
    steps.build().check_room();
    if (lent.memory != nullptr) arguments.borrow(lent, steps.scratch_bytes());
    detail::Chain chain(queue, wait);
    if (lent.memory != nullptr) {
      steps.enqueue(chain, arguments);
    } else {
      scratch.lend(*engine, steps.scratch_bytes(), chain, [&](cl_mem own) {
        arguments.own(own);
        steps.enqueue(chain, arguments);
      });
    }
    return std::move(chain).close();
  }

  std::shared_ptr<Engine::State> engine;
  Monarch problem;
  detail::monarch::Geometry layer;
  detail::monarch::Blas blas{*engine, layer.type};
  detail::Division division;                      ///< Of a call on host data.
  detail::Memo<std::size_t, MonarchLayer> parts;  ///< By their rows.
  Route forward{*engine, blas, layer, Direction::forward};
  Route backward{*engine, blas, layer, Direction::backward};
  detail::ScratchPool scratch;
};

MonarchLayer Engine::plan(const Monarch& problem) const {
  return MonarchLayer(std::make_shared<MonarchLayer::State>(state_, problem));
}

Event MonarchLayer::forward(Queue queue, const MonarchWeights& weights, Buffer in, Buffer out,
                            WaitList wait, Scratch scratch) const {
  Arguments arguments(*state_->engine, state_->layer);
  arguments.read(Role::first, weights.first);
  arguments.read(Role::second, weights.second);
  if (state_->layer.bias || weights.bias.memory != nullptr)
    arguments.read(Role::bias, weights.bias);
  arguments.read(Role::in, in);
  arguments.write(Role::out, out);
  return state_->run(state_->forward, queue, arguments, wait, scratch);
}

void MonarchLayer::forward(const MonarchWeights& weights, HostInput in, HostOutput out) const {
  State& state = *state_;
  cl_command_queue queue = state.engine->queue;
  const auto whole = [&](Buffer source, Buffer target) {
    return forward(queue, weights, source, target);
  };
  const auto chunk = [&](const detail::Chunk& box, Buffer source, Buffer target) {
    const std::size_t rows = box.lengths.front();
    const MonarchLayer& part = state.parts.get(rows, [&] {
      return MonarchLayer(std::make_shared<State>(state.engine, state.with_batch(rows)));
    });
    return part.forward(queue, weights, source, target);
  };
  run_on_host_arrays(*state.engine, state.division, in, out, {whole, chunk});
}

Event MonarchLayer::backward(Queue queue, const MonarchWeights& weights, Buffer in, Buffer grad_out,
                             const MonarchGradients& gradients, WaitList wait,
                             Scratch scratch) const {
  const bool of_factor = gradients.first.memory != nullptr || gradients.second.memory != nullptr;
  if (!of_factor && gradients.input.memory == nullptr && gradients.bias.memory == nullptr) {
    throw InvalidArgument("gradients has only null buffers: give one or more");
  }
  Arguments arguments(*state_->engine, state_->layer);
  arguments.read(Role::first, weights.first);
  arguments.read(Role::second, weights.second);
  if (of_factor) arguments.read(Role::in, in);
  arguments.read(Role::grad_out, grad_out);
  for (const auto& [role, gradient] : {std::pair{Role::grad_input, gradients.input},
                                       {Role::grad_first, gradients.first},
                                       {Role::grad_second, gradients.second},
                                       {Role::grad_bias, gradients.bias}}) {
    if (gradient.memory != nullptr) arguments.write(role, gradient);
  }
  return state_->run(state_->backward, queue, arguments, wait, scratch);
}

std::size_t MonarchLayer::passes(Direction direction) const {
  return state_->route(direction).passes();
}

std::string MonarchLayer::explain(Direction direction) const {
  return state_->route(direction).explain();
}

std::string MonarchLayer::source(Direction direction) const {
  return state_->route(direction).source();
}

std::size_t MonarchLayer::scratch_bytes(Direction direction) const {
  return state_->route(direction).scratch_bytes();
}

}  // namespace papilio
