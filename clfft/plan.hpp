#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include <boost/compute/context.hpp>

#include "baked.hpp"
#include "settings.hpp"

namespace papilio::clfft {

/// What a clfftPlanHandle stands for. Any thread may use it.
class Plan {
 public:
  Plan(cl_context context, Settings settings);

  [[nodiscard]] const compute::context& context() const { return context_; }
  [[nodiscard]] Settings settings() const;

  /// Lets `change` alter the settings, after which the plan is not baked.
  template <typename Change>
  void set(const Change& change) {
    const std::scoped_lock lock(mutex_);
    change(settings_);
    if (!baked_.empty()) outdated_ = std::exchange(baked_, {});
  }

  /// Compiles the plan unless it is baked for that device. The result outlasts any setter.
  std::shared_ptr<Baked> bake(cl_device_id device);

  [[nodiscard]] std::size_t temporary_bytes() const;

 private:
  using Bakes = std::vector<std::shared_ptr<Baked>>;

  compute::context context_;
  mutable std::mutex mutex_;
  Settings settings_;
  Bakes baked_;  ///< One for each device that has run it.
  /// Kept until the next bake, which shares their kernels, or all of one if nothing has changed.
  Bakes outdated_;
  compute::program_cache callback_programs_{4};  ///< So that new user data compiles nothing.
};

}  // namespace papilio::clfft
