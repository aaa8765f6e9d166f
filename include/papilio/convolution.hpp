#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <papilio/export.h>
#include <papilio/plans.hpp>

namespace papilio {

/// Which part of the full convolution of n values with k taps is kept, along each axis.
enum class Mode {
  full,      ///< All n + k - 1 values.
  same,      ///< The middle n, as in scipy.signal.
  valid,     ///< The |n - k| + 1 that meet no padding.
  causal,    ///< The first n.
  circular,  ///< n values, with the signal taken to repeat. k is at most n.
};

/// The convolution of a row-major array with a filter, over some of its axes.
struct Convolution {
  std::vector<std::size_t> shape{};
  /// Of the same rank. Along the other axes it has the array's length, or 1 to serve all of them.
  std::vector<std::size_t> filter_shape{};
  std::vector<int> axes{-1};  ///< Up to 3.
  Mode mode = Mode::full;
  /// Convolves with the filter reversed and conjugated. Circularly, it is reversed about tap 0.
  bool correlate = false;
  Scalar scalar = Scalar::f32;
  bool complex = false;  ///< Of the array, the filter and the result.
};

[[nodiscard]] PAPILIO_API std::vector<std::size_t> output_shape(const Convolution& problem);

/// A filter's spectrum on the device, as one convolution's kernels read it. Copies share it.
class PAPILIO_API Filter {
 public:
  struct State;
  explicit Filter(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  /// Completes when the taps given to Convolver::prepare have been read.
  [[nodiscard]] Event ready() const;

 private:
  friend class Convolver;
  std::shared_ptr<const State> state_;
};

/// A planned convolution. It holds no filter, so a new one needs no new plan.
class PAPILIO_API Convolver : public Plan {
 public:
  using Plan::Plan;

  /// A copy that passes these to its hooks: the load hook's first.
  [[nodiscard]] Convolver with(std::vector<HookArgument> arguments) const {
    return bound(*this, std::move(arguments));
  }

  /// `taps` is row-major, of filter_shape.
  [[nodiscard]] Filter prepare(Queue queue, Buffer taps, WaitList wait = {}) const;
  [[nodiscard]] Filter prepare(HostInput taps) const;

  [[nodiscard]] std::size_t scratch_bytes(Placement placement = Placement::out_of_place) const;

  /// As Transform::forward. It waits for the filter as well as for `wait`.
  Event forward(Queue queue, const Filter& filter, Buffer in, Buffer out, WaitList wait = {},
                Scratch scratch = {}) const;
  void forward(const Filter& filter, HostInput in, HostOutput out) const;
};

}  // namespace papilio
