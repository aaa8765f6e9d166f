#pragma once

#include <cstddef>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include <papilio/data.hpp>

#include "plan/pass.hpp"

namespace papilio::detail {

/// How much of a caller's array a schedule touches.
struct Extent {
  ElementType type{};
  std::size_t elements = 0;  ///< From the first element to the last, gaps included.
  bool planar = false;
  bool has_gaps = false;  ///< Some elements in that range are not the array's.

  [[nodiscard]] std::size_t bytes() const { return elements * type.bytes(); }
  bool operator==(const Extent&) const = default;
};

/// All the passes in one launch, so that each finds its data in the cache; see kernels/relay.cl.
struct Relay {
  std::size_t batons = 1;  ///< Parts of the batch, which do not depend on each other.
  Sizes tiles{};           ///< Of a baton, in each pass.
  std::vector<Strides> scratch_strides{};  ///< From baton to baton, or zero for another array.
  std::size_t lag = 1;                     ///< How many batons each pass trails the one before it.
  std::size_t ring = 0;  ///< The batons that the scratch has room for, if they use any.

  [[nodiscard]] std::size_t groups() const {
    return (batons + (tiles.size() - 1) * lag) * std::reduce(tiles.begin(), tiles.end());
  }
};

/// Everything that one call does. Each pass waits for the one before it.
struct Schedule {
  Extent input;
  Extent output;
  std::vector<Pass> passes{};  ///< At least one.
  std::size_t scratch_bytes = 0;
  std::optional<Relay> relay{};
  Extent twiddle{};         ///< Of a layer.
  Extent bias{};            ///< Empty for a layer without one.
  Sizes spectrum_layout{};  ///< Of a convolution: all that decides what a prepared filter holds.
};

/// The passes, rounds and constants, for people to read.
std::string describe(const Schedule& schedule);

}  // namespace papilio::detail
