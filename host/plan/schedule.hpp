#pragma once

#include <cstddef>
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

/// Everything that one call does. Each pass waits for the one before it.
struct Schedule {
  Extent input;
  Extent output;
  std::vector<Pass> passes{};  ///< At least one.
  std::size_t scratch_bytes = 0;
  Extent twiddle{};         ///< Of a layer.
  Extent bias{};            ///< Empty for a layer without one.
  Sizes spectrum_layout{};  ///< Of a convolution: all that decides what a prepared filter holds.
};

/// The passes, rounds and constants, for people to read.
std::string describe(const Schedule& schedule);

}  // namespace papilio::detail
