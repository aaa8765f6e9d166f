#pragma once

#include <cstddef>
#include <deque>
#include <mutex>
#include <string>

#include "monarch/arguments.hpp"
#include "monarch/blas.hpp"
#include "runtime/launch.hpp"

namespace papilio::detail::monarch {

/// The steps of one direction, on one device.
class Route {
 public:
  Route(Engine::State& engine, Blas& blas, const Geometry& layer, Direction direction);

  /// Compiles whatever the steps launch. After one success it does nothing.
  void build();
  /// After build(). It skips the steps that serve none of the call's results.
  void enqueue(Chain& chain, const Arguments& arguments) const;

  [[nodiscard]] std::size_t passes() const { return steps_.list.size(); }
  [[nodiscard]] std::size_t scratch_bytes() const {
    return steps_.scratch_elements * type_.bytes();
  }
  [[nodiscard]] std::string explain() const;
  [[nodiscard]] std::string source() const;

 private:
  Engine::State& engine_;
  Blas& blas_;
  ElementType type_;
  Steps steps_;
  std::mutex building_;
  std::deque<Launch> launches_;  ///< One for each KernelCall.
};

}  // namespace papilio::detail::monarch
