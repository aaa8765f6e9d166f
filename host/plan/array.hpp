#pragma once

#include <cstddef>

#include <papilio/data.hpp>

#include "plan/arithmetic.hpp"
#include "plan/pass.hpp"
#include "plan/schedule.hpp"

namespace papilio::detail {

/// An array in global memory.
struct Array {
  Memory memory = Memory::input;
  ElementType type{};
  Sizes shape{};
  Sizes strides{};        ///< In elements.
  std::size_t start = 0;  ///< In scalars.

  [[nodiscard]] std::size_t parts() const { return type.complex ? 2 : 1; }
  [[nodiscard]] Extent extent() const;
  /// The axes, from the smallest stride to the largest.
  [[nodiscard]] Sizes axes_outwards() const;
};

/// A row-major array. Throws unless the shape is within the limits on rank and size.
Array dense_array(Memory memory, ElementType type, const Sizes& shape);

}  // namespace papilio::detail
