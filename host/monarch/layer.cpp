#include <utility>

#include <papilio/engine.hpp>
#include <papilio/monarch.hpp>

#include "monarch/route.hpp"
#include "runtime/staging.hpp"

namespace papilio {

using detail::monarch::Arguments;
using detail::monarch::Role;
using detail::monarch::Route;

struct PAPILIO_LOCAL MonarchLayer::State {
  State(std::shared_ptr<Engine::State> shared, const Monarch& problem)
      : engine(std::move(shared)), layer(problem) {
    detail::monarch::check_reach(*engine, "in", extent_of(layer, Role::in).elements, layer.type);
    forward.build();
  }

  Route& route(Direction direction) { return direction == Direction::forward ? forward : backward; }

  Event run(Route& steps, cl_command_queue queue, Arguments& arguments, WaitList wait,
            Scratch lent) {
    detail::check_queue(queue, *engine);
    if (lent.memory != nullptr) arguments.borrow(lent, steps.scratch_bytes());
    steps.build();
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
  detail::monarch::Geometry layer;
  detail::monarch::Blas blas{*engine, layer.type};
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
  const Engine::State& engine = *state_->engine;
  const detail::Schedule arrays{extent_of(state_->layer, Role::in),
                                extent_of(state_->layer, Role::out)};
  detail::run_on_host_arrays(engine, arrays, in, out, [&](Buffer source, Buffer target) {
    return forward(engine.queue, weights, source, target);
  });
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
  Route& route = state_->route(direction);
  route.build();
  return route.scratch_bytes();
}

}  // namespace papilio
