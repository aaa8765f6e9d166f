#include <papilio/engine.hpp>

#include "runtime/engine_state.hpp"
#include "runtime/plan_state.hpp"

namespace papilio {
namespace {

namespace compute = boost::compute;

/// To Intel's CPU runtime, a context that only its queue holds is no longer valid.
struct OwnQueue {
  compute::context context;
  compute::command_queue queue{context, context.get_device()};
};

OwnQueue open_queue(const Device& device) {
  if (device.id == nullptr) throw InvalidArgument("device is empty: take one from find_device()");
  return detail::attempt("open the device",
                         [&] { return OwnQueue{compute::context(compute::device(device.id))}; });
}

std::shared_ptr<Plan::State> make_plan(const std::shared_ptr<Engine::State>& engine,
                                       const detail::Problem& problem, const Tuning& tuning,
                                       const Hooks& hooks) {
  const auto with = [&](const detail::Recollection& recollection) {
    return std::make_shared<Plan::State>(engine, problem, tuning, hooks, recollection);
  };
  if (tuning != Tuning{} || detail::checked(hooks)) return with({});
  const detail::Recollection recollection = detail::recall(*engine, problem);
  if (!recollection.front().winner && !recollection.back().winner) return with(recollection);
  try {
    auto plan = with(recollection);
    // Now, while the default can still take its place.
    if (recollection.back().winner) plan->pipeline(Direction::inverse);
    return plan;
  } catch (const Error& error) {
    return with(detail::without_winners(recollection, error));
  }
}

}  // namespace

Engine::State::State(cl_command_queue host_queue, const Cache& cache)
    : queue(host_queue),
      context(queue.get_context()),
      device(detail::describe_device(queue.get_device().id())),
      capabilities(detail::capabilities_of(device.id)),
      programs(context, device.id, cache),
      winners(cache.winners) {}

void Engine::State::check_allocation(std::string_view purpose, std::size_t bytes) const {
  if (bytes > device.limits.max_allocation_bytes) {
    throw Unsupported(
        fmt::format("{} needs {} bytes, but {} allocates at most {} at once: split the problem",
                    purpose, bytes, device.name, device.limits.max_allocation_bytes));
  }
}

compute::buffer Engine::State::allocate(std::string_view purpose, std::size_t bytes,
                                        cl_mem_flags flags, const void* host_memory) const {
  check_allocation(purpose, bytes);
  return detail::attempt(fmt::format("allocate {} bytes for {}", bytes, purpose), [&] {
    // OpenCL takes a mutable pointer even for memory that it only reads.
    return compute::buffer(context, bytes, flags, const_cast<void*>(host_memory));
  });
}

Engine::Engine() : Engine(find_device()) {}

Engine::Engine(const Device& device, const Cache& cache)
    : Engine(open_queue(device).queue.get(), device.limits, cache) {}

Engine::Engine(Queue queue, const Cache& cache) {
  if (queue == nullptr) throw InvalidArgument("queue is null");
  state_ =
      detail::attempt("inspect the queue", [&] { return std::make_shared<State>(queue, cache); });
}

Engine::Engine(Queue queue, const DeviceLimits& limits, const Cache& cache) : Engine(queue, cache) {
  state_->device.limits = limits;
}

Transform Engine::plan(const Fft& problem, const Tuning& tuning, const Hooks& hooks) const {
  return Transform(make_plan(state_, problem, tuning, hooks));
}

Transform Engine::plan(const Rfft& problem, const Tuning& tuning, const Hooks& hooks) const {
  return Transform(make_plan(state_, problem, tuning, hooks));
}

Transform Engine::plan(const Dct& problem, const Tuning& tuning, const Hooks& hooks) const {
  return Transform(make_plan(state_, problem, tuning, hooks));
}

Transform Engine::plan(const Dst& problem, const Tuning& tuning, const Hooks& hooks) const {
  return Transform(make_plan(state_, problem, tuning, hooks));
}

Transform Engine::plan(const Hadamard& problem, const Tuning& tuning, const Hooks& hooks) const {
  return Transform(make_plan(state_, problem, tuning, hooks));
}

Convolver Engine::plan(const Convolution& problem, const Tuning& tuning, const Hooks& hooks) const {
  return Convolver(make_plan(state_, problem, tuning, hooks));
}

Layer Engine::plan(const Butterfly& problem, const Tuning& tuning, const Hooks& hooks) const {
  return Layer(make_plan(state_, problem, tuning, hooks));
}

const Device& Engine::device() const { return state_->device; }

cl_context Engine::context() const { return state_->context; }

cl_command_queue Engine::queue() const { return state_->queue; }

}  // namespace papilio
