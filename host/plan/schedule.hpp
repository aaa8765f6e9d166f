#pragma once

#include <cstddef>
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

/// Where the matrices of one stage go; see kernels/pack.cl.
struct PackedStage {
  std::size_t low_bits = 0;
  std::size_t pair_bits = 0;
  std::size_t pair_stride = 0;
  std::size_t butterfly_stride = 0;

  bool operator==(const PackedStage&) const = default;
};

/// How a layer's parameters are reordered for its passes.
struct Packing {
  Extent twiddle;
  Extent bias;  ///< Empty for a layer without one. It follows the twiddles in the packed weights.
  std::vector<PackedStage> stages;  ///< Those of one stack, in time order.
  std::size_t pairs = 0;            ///< Per stage.

  bool operator==(const Packing&) const = default;
};

/// Everything that one call does. Each pass waits for the one before it.
struct Schedule {
  Extent input;
  Extent output;
  std::vector<Pass> passes{};  ///< At least one.
  std::size_t scratch_bytes = 0;
  std::optional<Packing> packing{};
};

/// The passes, rounds and constants, for people to read.
std::string describe(const Schedule& schedule);

}  // namespace papilio::detail
