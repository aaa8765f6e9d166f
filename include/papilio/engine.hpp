#pragma once

#include <memory>

#include <papilio/export.h>
#include <papilio/cache.hpp>
#include <papilio/convolution.hpp>
#include <papilio/device.hpp>
#include <papilio/monarch.hpp>
#include <papilio/opencl.hpp>
#include <papilio/plans.hpp>
#include <papilio/problems.hpp>
#include <papilio/tuning.hpp>

namespace papilio {

/// Makes plans for one device in one context. Its plans share kernels and may outlive it.
class PAPILIO_API Engine {
 public:
  /// Uses find_device(), with a context and a queue of its own.
  Engine();
  explicit Engine(const Device& device, const Cache& cache = {});
  /// Uses the caller's queue, and that queue's context and device.
  explicit Engine(Queue queue, const Cache& cache = {});
  /// Plans as if the device had these limits.
  Engine(Queue queue, const DeviceLimits& limits, const Cache& cache = {});

  [[nodiscard]] Transform plan(const Fft& problem, const Tuning& tuning = {},
                               const Hooks& hooks = {}) const;
  [[nodiscard]] Transform plan(const Rfft& problem, const Tuning& tuning = {},
                               const Hooks& hooks = {}) const;
  [[nodiscard]] Transform plan(const Dct& problem, const Tuning& tuning = {},
                               const Hooks& hooks = {}) const;
  [[nodiscard]] Transform plan(const Dst& problem, const Tuning& tuning = {},
                               const Hooks& hooks = {}) const;
  [[nodiscard]] Transform plan(const Hadamard& problem, const Tuning& tuning = {},
                               const Hooks& hooks = {}) const;
  [[nodiscard]] Convolver plan(const Convolution& problem, const Tuning& tuning = {},
                               const Hooks& hooks = {}) const;
  [[nodiscard]] Layer plan(const Butterfly& problem, const Tuning& tuning = {},
                           const Hooks& hooks = {}) const;
  [[nodiscard]] MonarchLayer plan(const Monarch& problem) const;

  template <typename Problem>
  [[nodiscard]] auto plan(const Problem& problem, const Hooks& hooks,
                          const Tuning& tuning = {}) const {
    return plan(problem, tuning, hooks);
  }

  [[nodiscard]] const Device& device() const;
  [[nodiscard]] cl_context context() const;
  [[nodiscard]] cl_command_queue queue() const;

  struct State;

 private:
  friend class Optimizer;
  friend class Tensor;

  std::shared_ptr<State> state_;
};

}  // namespace papilio
