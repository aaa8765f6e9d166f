#pragma once

#include <cstddef>
#include <optional>

#include <papilio/embed.hpp>

#include "plan/planner.hpp"

namespace papilio::detail {

/// A pass of one tile, whose source, target and exchange are all one array in local memory.
struct EmbeddedPass {
  Pass pass;
  ElementType element;        ///< Of the array.
  std::size_t elements = 0;   ///< Likewise.
  std::size_t alignment = 1;  ///< In bytes, that the exchange needs and the array may lack.
  bool has_weights = false;

  [[nodiscard]] std::size_t bytes() const { return elements * element.bytes(); }
};

/// A request under which any problem that could fit `limits` becomes a single tile.
Request request_one_tile(const DeviceLimits& limits, const Embedding& embedding);

/// The most rows that can share each load of a matrix and leave no lane idle. Idle lanes would take
/// local memory, or have the planner add a pass to fill them.
std::size_t full_lanes(const Butterfly& layer);

/// Moves the schedule for that request into local memory. Throws if it does not fit.
EmbeddedPass embed_pass(const Schedule& schedule, const DeviceLimits& limits,
                        std::optional<std::size_t> group_size);

}  // namespace papilio::detail
