#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <string>

#include <papilio/export.h>
#include <papilio/data.hpp>
#include <papilio/event.hpp>
#include <papilio/hooks.hpp>
#include <papilio/opencl.hpp>
#include <papilio/tune.hpp>

namespace papilio {

enum class Placement { out_of_place, in_place };

/// Compiled kernels for one problem on one device. Copies share them, and any thread may run them.
class PAPILIO_API Plan {
 public:
  struct State;
  /// What each copy has for itself.
  struct Settings {
    std::vector<HookArgument> hook_arguments;
    bool gives_events = true;
  };

  explicit Plan(std::shared_ptr<State> state) : state_(std::move(state)) {}

  /// Trips through global memory per call.
  [[nodiscard]] std::size_t passes(Direction direction = Direction::forward) const;
  /// The passes, their rounds and the chosen constants, for people to read.
  [[nodiscard]] std::string explain(Direction direction = Direction::forward) const;
  /// The OpenCL C of every pass.
  [[nodiscard]] std::string source(Direction direction = Direction::forward) const;

  /// Searches for a faster Tuning of this problem on this device, and remembers the winner. Later
  /// plans of the problem that have no tuning or hooks use it; this one stays as it is.
  TuneResult tune(const TuneOptions& options = {}) const;

  template <std::derived_from<Plan> Derived>
  friend Derived without_events(Derived plan);

 protected:
  [[nodiscard]] State& state() const { return *state_; }

  [[nodiscard]] const Settings& settings() const { return settings_; }

  template <typename Derived>
  [[nodiscard]] static Derived bound(Derived plan, std::vector<HookArgument> arguments) {
    static_cast<Plan&>(plan).bind(std::move(arguments));
    return plan;
  }

 private:
  void bind(std::vector<HookArgument> arguments);

  std::shared_ptr<State> state_;
  Settings settings_;
};

/// A copy that spares the driver making events where it can, which is on a queue that runs in
/// order. Its calls may return an empty Event.
template <std::derived_from<Plan> Derived>
Derived without_events(Derived plan) {
  plan.settings_.gives_events = false;
  return plan;
}

/// A fixed transform and its inverse. Passing one array as `in` and `out` runs it in place.
class PAPILIO_API Transform : public Plan {
 public:
  using Plan::Plan;

  /// A copy that passes these to its hooks: the load hook's first.
  [[nodiscard]] Transform with(std::vector<HookArgument> arguments) const {
    return bound(*this, std::move(arguments));
  }

  /// The device memory that a call needs besides its input and output, in either direction.
  [[nodiscard]] std::size_t scratch_bytes(Placement placement = Placement::out_of_place) const;

  /// Enqueues the work after `wait` and returns at once. Out of place, `in` is left as it was.
  /// Without `scratch`, the plan allocates what it needs and keeps it.
  Event forward(Queue queue, Buffer in, Buffer out, WaitList wait = {}, Scratch scratch = {}) const;
  Event inverse(Queue queue, Buffer in, Buffer out, WaitList wait = {}, Scratch scratch = {}) const;

  /// Copies to the device, runs on the engine's queue, copies back and waits.
  /// A real transform also takes one range as both arguments, if it has room for either array.
  void forward(HostInput in, HostOutput out) const;
  void inverse(HostInput in, HostOutput out) const;
};

/// A layer's parameters on the device, row-major: f64 for f64 data, and otherwise f32.
struct Weights {
  Buffer twiddle;  ///< Of twiddle_shape(). Its offset is a multiple of 4.
  Buffer bias{};   ///< (groups, out_size), if the layer has one.
};

/// Where a backward pass stores its results, each shaped like the array that it is named after. It
/// does not compute those that are null.
struct Gradients {
  Buffer input{};
  Buffer twiddle{};
  Buffer bias{};
};

/// A learned butterfly. It holds no weights, so new ones never recompile it.
class PAPILIO_API Layer : public Plan {
 public:
  using Plan::Plan;

  /// A copy that passes these to its hooks: the load hook's first.
  [[nodiscard]] Layer with(std::vector<HookArgument> arguments) const {
    return bound(*this, std::move(arguments));
  }

  /// The device memory that a call needs besides its arrays. Backward passes are compiled by this,
  /// or else by their first call.
  [[nodiscard]] std::size_t scratch_bytes(Direction direction = Direction::forward,
                                          Placement placement = Placement::out_of_place) const;

  /// As Transform::forward.
  Event forward(Queue queue, const Weights& weights, Buffer in, Buffer out, WaitList wait = {},
                Scratch scratch = {}) const;
  void forward(const Weights& weights, HostInput in, HostOutput out) const;

  /// The gradients of Re sum(conj(grad_out) * forward(in)), which repeat bit for bit. That of the
  /// input is the layer's adjoint applied to `grad_out`; for it alone, `in` may be null.
  Event backward(Queue queue, const Weights& weights, Buffer in, Buffer grad_out,
                 const Gradients& gradients, WaitList wait = {}, Scratch scratch = {}) const;
};

}  // namespace papilio
