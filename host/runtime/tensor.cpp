#include <algorithm>
#include <papilio/tensor.hpp>
#include <vector>

#include "plan/array.hpp"
#include "plan/check_range.hpp"
#include "runtime/chain.hpp"
#include "runtime/engine_state.hpp"

namespace papilio {
namespace {

std::size_t scalars_in(HostInput values) {
  return values.bytes.size() / values.type.scalar_bytes();
}

template <typename From, typename To>
void convert(std::span<const std::byte> from, std::span<std::byte> to) {
  std::transform(reinterpret_cast<const From*>(from.data()),
                 reinterpret_cast<const From*>(std::to_address(from.end())),
                 reinterpret_cast<To*>(to.data()),
                 [](From value) { return static_cast<To>(value); });
}

void change_precision(std::span<const std::byte> from, std::span<std::byte> to) {
  from.size() < to.size() ? convert<float, double>(from, to) : convert<double, float>(from, to);
}

}  // namespace

struct PAPILIO_LOCAL Tensor::State {
  State(const Engine::State& engine, Scalar of, std::size_t count)
      : queue(engine.queue),
        scalar(of),
        scalars(count),
        buffer(engine.allocate("a tensor", bytes())) {}

  [[nodiscard]] std::size_t bytes() const { return scalars * ElementType{scalar}.bytes(); }

  /// Throws unless `values` can stand for the tensor. True if they have the other precision.
  static bool check(const State* tensor, HostInput values, bool is_planar) {
    const std::size_t scalars = tensor != nullptr ? tensor->scalars : 0;
    if (scalars_in(values) != scalars || is_planar) {
      throw InvalidArgument(fmt::format("values has {} scalars{}, but the tensor has {}",
                                        scalars_in(values),
                                        is_planar ? " in each of two planes" : "", scalars));
    }
    if (tensor == nullptr || values.type.scalar == tensor->scalar) return false;
    if (std::min(values.type.scalar, tensor->scalar) >= Scalar::f32) return true;
    throw InvalidArgument(
        "values has another scalar than the tensor, and only f32 and f64 convert");
  }

  template <typename Command, typename Byte>
  void transfer(Command command, Byte* host) const {
    detail::Chain chain(queue, {});
    chain.enqueue("order a transfer", clEnqueueBarrierWithWaitList);
    chain.enqueue("copy a tensor", command, buffer.get(), CL_TRUE, 0, bytes(), host);
  }

  boost::compute::command_queue queue;
  Scalar scalar;
  std::size_t scalars;
  boost::compute::buffer buffer;
};

Tensor::Tensor(const Engine& engine, ElementType type, std::size_t elements) {
  if (elements == 0) return;
  detail::check_range("elements", elements, 1, detail::max_elements);
  state_ = std::make_shared<State>(*engine.state_, type.scalar, elements * (type.complex ? 2 : 1));
  detail::Chain chain(state_->queue, {});
  chain.fill("clear a tensor", state_->buffer.get(), 0, state_->bytes());
  std::move(chain).close().wait();
}

Tensor::Tensor(const Engine& engine, HostInput values, Scalar scalar) {
  if (values.bytes.empty()) return;
  state_ = std::make_shared<State>(*engine.state_, scalar, scalars_in(values));
  write(values);
}

Tensor::operator Buffer() const& { return state_ ? state_->buffer.get() : nullptr; }

void Tensor::write(HostInput values) const {
  std::vector<std::byte> converted;
  if (State::check(state_.get(), values, !values.imaginary_bytes.empty())) {
    converted.resize(state_->bytes());
    change_precision(values.bytes, converted);
    values.bytes = converted;
  }
  if (state_) state_->transfer(clEnqueueWriteBuffer, values.bytes.data());
}

void Tensor::read(HostOutput values) const {
  if (State::check(state_.get(), {values.bytes, values.type}, !values.imaginary_bytes.empty())) {
    std::vector<std::byte> stored(state_->bytes());
    state_->transfer(clEnqueueReadBuffer, stored.data());
    change_precision(stored, values.bytes);
  } else if (state_) {
    state_->transfer(clEnqueueReadBuffer, values.bytes.data());
  }
}

}  // namespace papilio
