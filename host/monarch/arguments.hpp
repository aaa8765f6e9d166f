#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "monarch/steps.hpp"
#include "runtime/arguments.hpp"
#include "runtime/engine_state.hpp"

namespace papilio::detail::monarch {

/// The arrays of one call, each checked against the layer and against the others.
class Arguments {
 public:
  Arguments(const Engine::State& engine, const Geometry& layer) : engine_(engine), layer_(layer) {}

  void read(Role role, Buffer buffer);
  /// Add every array that is read first.
  void write(Role role, Buffer buffer);
  void borrow(Scratch scratch, std::size_t bytes);
  /// The plan's own scratch needs no check.
  void own(cl_mem scratch) { addresses_.at(index_of(Role::scratch)) = {scratch}; }

  [[nodiscard]] bool has(Role role) const {
    return addresses_.at(index_of(role)).memory != nullptr;
  }
  [[nodiscard]] Address locate(Place place) const;

 private:
  static constexpr std::size_t index_of(Role role) { return static_cast<std::size_t>(role); }
  static constexpr std::size_t role_count = static_cast<std::size_t>(Role::scratch) + 1;

  const BufferArgument& add(Role role, const BufferArgument& array, std::size_t bytes);
  const BufferArgument& add(Role role, Buffer buffer);
  void require_apart(Role written) const;

  const Engine::State& engine_;
  const Geometry& layer_;
  std::array<Address, role_count> addresses_{};
  std::array<std::optional<BufferArgument>, role_count> checked_{};
};

/// Of any array but scratch.
Extent extent_of(const Geometry& layer, Role role);

}  // namespace papilio::detail::monarch
