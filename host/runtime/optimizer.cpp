#include <cmath>
#include <limits>
#include <papilio/optimizer.hpp>
#include <papilio/tensor.hpp>

#include "codegen/descent.hpp"
#include "plan/array.hpp"
#include "plan/check_range.hpp"
#include "runtime/engine_state.hpp"
#include "runtime/retries.hpp"

namespace papilio {
namespace {

using detail::check_range;
using detail::Descent;
using detail::Memory;

constexpr double largest = std::numeric_limits<float>::max();

double fraction(std::string_view name, double value) {
  if (value >= 0 && value < 1) return value;
  throw InvalidArgument(fmt::format("{} is {}, but must be at least 0 and below 1", name, value));
}

Descent checked(Descent descent, ElementType type, std::size_t elements) {
  if (type.scalar_bytes() == 2)
    throw InvalidArgument("type has 16 bits, but parameters are f32 or f64");
  check_range("elements", elements, 1, detail::max_elements);
  check_range("rate", descent.rate, 0, largest);
  check_range("weight_decay", descent.weight_decay, 0, largest);
  descent.scalar = type.scalar;
  descent.scalars = elements * (type.complex ? 2 : 1);
  return descent;
}

std::unique_ptr<detail::Launch> build(Engine::State& engine, const Descent& descent) {
  std::unique_ptr<detail::Launch> launch;
  const auto attempt = [&](const DeviceLimits& limits, detail::Demands& demands) {
    const detail::Kernel kernel = generate(descent, limits);
    demands.add(kernel.group_size, 0);
    launch = std::make_unique<detail::Launch>(
        kernel, engine.programs.request(kernel.source, kernel.options), boost::compute::buffer());
    check_fit(*launch, engine);
  };
  detail::build_with_retries(engine, engine.device.limits, attempt);
  return launch;
}

}  // namespace

struct PAPILIO_LOCAL Optimizer::State {
  State(const Engine& owner, const Descent& rule, ElementType type, std::size_t elements)
      : engine(owner.state_),
        extent{type, elements},
        descent(checked(rule, type, elements)),
        launch(build(*engine, descent)),
        moments(owner, type, elements * descent.moments) {}

  std::shared_ptr<Engine::State> engine;
  detail::Extent extent;
  Descent descent;
  std::unique_ptr<detail::Launch> launch;
  Tensor moments;
  Event last_step;
};

Optimizer::Optimizer(const Engine& engine, const Sgd& rule, ElementType type,
                     std::size_t elements) {
  const Descent descent{.moments = rule.momentum == 0 ? 0U : 1U,
                        .rate = rule.rate,
                        .weight_decay = rule.weight_decay,
                        .fading = {fraction("momentum", rule.momentum)}};
  state_ = std::make_unique<State>(engine, descent, type, elements);
}

Optimizer::Optimizer(const Engine& engine, const Adam& rule, ElementType type,
                     std::size_t elements) {
  // Without it, a gradient of zero would give 0 / 0.
  check_range("epsilon", rule.epsilon, std::numeric_limits<float>::min(), largest);
  const Descent descent{.moments = 2,
                        .rate = rule.rate,
                        .weight_decay = rule.weight_decay,
                        .fading = {fraction("beta1", rule.beta1), fraction("beta2", rule.beta2)},
                        .epsilon = rule.epsilon};
  state_ = std::make_unique<State>(engine, descent, type, elements);
}

Optimizer::Optimizer(Optimizer&& other) noexcept = default;
Optimizer& Optimizer::operator=(Optimizer&& other) noexcept = default;
Optimizer::~Optimizer() = default;

void Optimizer::set_rate(double rate) {
  check_range("rate", rate, 0, largest);
  state_->descent.rate = rate;
}

Event Optimizer::step(Queue queue, Buffer parameters, Buffer gradient, WaitList wait) {
  State& state = *state_;
  detail::check_queue(queue, *state.engine);
  const detail::BufferArgument values("parameters", parameters, state.extent,
                                      state.engine->context);
  const detail::BufferArgument slopes("gradient", gradient, state.extent, state.engine->context);
  values.require_readable();
  values.require_writable();
  slopes.require_readable();
  slopes.require_apart_from(values);

  detail::Addresses addresses;
  addresses[Memory::input] = slopes.address();
  addresses[Memory::output] = values.address();
  addresses[Memory::scratch] = {Buffer(state.moments).memory};
  detail::Chain chain(queue, wait);
  chain.wait_for(state.last_step);
  state.launch->enqueue(chain, addresses, parameters_of(state.descent));
  ++state.descent.steps;
  return state.last_step = std::move(chain).close();
}

}  // namespace papilio
