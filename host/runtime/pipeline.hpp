#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>

#include "plan/planner.hpp"
#include "runtime/engine_state.hpp"
#include "runtime/launch.hpp"
#include "runtime/tables.hpp"

namespace papilio::detail {

/// Makes the schedules of one problem.
using Planner = std::function<Schedule(const Request&)>;

/// A schedule, built for one device.
struct Pipeline {
  Schedule schedule;
  DeviceLimits limits;          ///< That it was planned within.
  std::deque<Launch> launches;  ///< Each pass and then its sums, or one relay.
  bool reads_output = false;
  std::string setbacks;  ///< Why the plans that were tried before this one did not serve.

  /// Skips the sums whose targets are null.
  void enqueue(Chain& chain, const Addresses& addresses) const;
};

/// Plans and builds. Where the kernels ask too much of the device, plans again with lower limits.
std::unique_ptr<const Pipeline> build_pipeline(Engine::State& engine, Tables& tables,
                                               const Planner& planner, Request request);

}  // namespace papilio::detail
