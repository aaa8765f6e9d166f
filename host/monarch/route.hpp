#pragma once

#include <cstddef>
#include <deque>
#include <mutex>
#include <string>

#include "monarch/arguments.hpp"
#include "monarch/blas.hpp"
#include "runtime/retries.hpp"

namespace papilio::detail::monarch {

/// The steps of one direction, on one device.
class Route {
 public:
  Route(Engine::State& engine, Blas& blas, const Geometry& layer, Direction direction);

  /// Compiles whatever the steps launch, and plans them again if the device refuses that. After one
  /// success it does nothing.
  Route& build();

  // The rest need a route that is built.

  /// Throws Unsupported unless the device has room for the scratch and for CLBlast's workspace.
  void check_room() const;
  /// It skips the steps that serve none of the call's results.
  void enqueue(Chain& chain, const Arguments& arguments) const;

  [[nodiscard]] std::size_t passes() const { return steps_.list.size(); }
  [[nodiscard]] std::size_t scratch_bytes() const {
    return steps_.scratch_elements * layer_.type.bytes();
  }
  [[nodiscard]] std::string explain() const;
  [[nodiscard]] std::string source() const;

 private:
  void build_within(const DeviceLimits& limits, Demands& demands);

  Engine::State& engine_;
  Blas& blas_;
  const Geometry& layer_;
  Direction direction_;
  Steps steps_;
  std::size_t workspace_bytes_ = 0;
  std::string setbacks_;
  std::mutex building_;
  std::deque<Launch> launches_;  ///< One for each KernelCall.
};

/// The most that CLBlast needs for any of the steps.
std::size_t workspace_bytes(const Blas& blas, const Steps& steps);

}  // namespace papilio::detail::monarch
