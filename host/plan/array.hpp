#pragma once

#include <cstddef>
#include <map>
#include <string_view>

#include <papilio/data.hpp>

#include "plan/arithmetic.hpp"
#include "plan/pass.hpp"
#include "plan/schedule.hpp"

namespace papilio::detail {

constexpr std::size_t max_elements = std::size_t{1} << 40;

/// An array in global memory.
struct Array {
  Memory memory = Memory::input;
  ElementType type{};
  Sizes shape{};
  Sizes strides{};  ///< In elements.
  bool planar = false;
  std::size_t start = 0;  ///< In scalars.
  /// Axes that lie with these pieces in rising order, where falling would be natural.
  std::map<std::size_t, Sizes> reversed{};
  bool hooked = false;
  bool hook_takes_complex = false;
  std::size_t hook_period = 0;

  /// The scalars of an element that lie side by side.
  [[nodiscard]] std::size_t parts() const { return type.complex && !planar ? 2 : 1; }
  /// Whether two of its elements may be in one place.
  [[nodiscard]] bool overlaps_itself() const;
  [[nodiscard]] Extent extent() const;
  /// The array of its elements' numbers, as its hook sees them before any remainder is taken.
  [[nodiscard]] Array numbers() const;
  /// The axes, from the smallest stride to the largest. Those of length 1 come last.
  [[nodiscard]] Sizes axes_outwards() const;
};

/// A caller's array. Throws if `storage`, which the caller knows as `name`, does not suit it, or
/// the array is beyond the limit on size.
Array make_array(Memory memory, ElementType type, const Sizes& shape, const Storage& storage = {},
                 std::string_view name = {});

}  // namespace papilio::detail
