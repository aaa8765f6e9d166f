#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include <papilio/data.hpp>
#include <papilio/event.hpp>
#include <papilio/opencl.hpp>

namespace papilio {

enum class Direction { forward, inverse };
enum class Placement { out_of_place, in_place };

/// Compiled kernels for one problem on one device. Copies share them, and any thread may run them.
class Plan {
 public:
  struct State;
  explicit Plan(std::shared_ptr<State> state) : state_(std::move(state)) {}

  /// Kernel launches per call, each one trip through global memory.
  [[nodiscard]] std::size_t passes(Direction direction = Direction::forward) const;
  /// The passes, their rounds and the chosen constants, for people to read.
  [[nodiscard]] std::string explain(Direction direction = Direction::forward) const;
  /// The OpenCL C of every pass.
  [[nodiscard]] std::string source(Direction direction = Direction::forward) const;
  /// The device memory that a call needs besides its input and output, in either direction.
  [[nodiscard]] std::size_t scratch_bytes(Placement placement = Placement::out_of_place) const;

 protected:
  [[nodiscard]] State& state() const { return *state_; }

 private:
  std::shared_ptr<State> state_;
};

/// A fixed transform and its inverse. Passing one array as `in` and `out` runs it in place.
class Transform : public Plan {
 public:
  using Plan::Plan;

  /// Enqueues the work after `wait` and returns at once. Out of place, `in` is left as it was.
  /// Without `scratch`, the plan allocates what it needs and keeps it.
  Event forward(cl_command_queue queue, Buffer in, Buffer out, WaitList wait = {},
                Scratch scratch = {}) const;
  Event inverse(cl_command_queue queue, Buffer in, Buffer out, WaitList wait = {},
                Scratch scratch = {}) const;

  /// Copies to the device, runs on the engine's queue, copies back and waits.
  /// A real transform also takes one range as both arguments, if it has room for either array.
  void forward(HostInput in, HostOutput out) const;
  void inverse(HostInput in, HostOutput out) const;
};

/// A copy of a layer's parameters on the device, in the order that its kernels read them.
class Weights {
 public:
  struct State;
  explicit Weights(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  /// Completes when the arrays given to Layer::prepare have been read.
  [[nodiscard]] Event ready() const;

 private:
  friend class Layer;
  std::shared_ptr<const State> state_;
};

/// A learned butterfly. It holds no weights, so new ones never recompile it.
class Layer : public Plan {
 public:
  using Plan::Plan;

  /// `twiddle` is row-major with the shape of twiddle_shape(); `bias` has out_size elements.
  [[nodiscard]] Weights prepare(cl_command_queue queue, Buffer twiddle, Buffer bias = {},
                                WaitList wait = {}) const;
  [[nodiscard]] Weights prepare(HostInput twiddle, HostInput bias = {}) const;

  /// Waits for the weights as well as for `wait`.
  Event forward(cl_command_queue queue, const Weights& weights, Buffer in, Buffer out,
                WaitList wait = {}, Scratch scratch = {}) const;
  void forward(const Weights& weights, HostInput in, HostOutput out) const;
};

}  // namespace papilio
