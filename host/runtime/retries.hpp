#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>

#include "runtime/engine_state.hpp"
#include "runtime/launch.hpp"

// What is done about kernels that a driver will not build, or could not run.

namespace papilio::detail {

/// The most that any kernel of a plan asks of the device.
struct Demands {
  std::size_t group_size = 0;
  std::size_t local_bytes = 0;

  void add(std::size_t work_items, std::size_t bytes) {
    group_size = std::max(group_size, work_items);
    local_bytes = std::max(local_bytes, bytes);
  }
};

/// Throws DeviceError if the built kernel is over one of its limits.
void check_fit(const Launch& launch, const Engine::State& engine);

/// Calls `build`, which plans within some limits, notes its demands and builds, with ever lower
/// limits until it throws no DeviceError. Returns why each try failed, or throws the first failure.
std::string build_with_retries(const Engine::State& engine, DeviceLimits limits,
                               const std::function<void(const DeviceLimits&, Demands&)>& build);

}  // namespace papilio::detail
