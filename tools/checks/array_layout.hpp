#pragma once

#include <cstddef>
#include <vector>

#include <papilio/data.hpp>

#include "reference/reference.hpp"

namespace papilio::checks {

using reference::Axes;
using reference::Shape;

/// What an array holds, and where.
struct ArrayLayout {
  ElementType type;
  Shape shape;
  Storage storage{};

  [[nodiscard]] std::size_t count() const;
  /// The scalars of one plane that an element takes.
  [[nodiscard]] std::size_t width() const { return type.complex && !storage.planar ? 2 : 1; }
  /// The scalars of one plane from the first element to the last.
  [[nodiscard]] std::size_t span() const;
  /// The place of each element, in row-major order.
  [[nodiscard]] std::vector<std::size_t> positions() const;
  [[nodiscard]] bool overlaps_itself() const;
};

std::size_t product(const Shape& lengths);

Shape row_major_strides(const Shape& shape);

/// The product of the lengths along the axes.
std::size_t transformed_length(const Shape& shape, const Axes& axes);

/// Whether they are the last axes of an array of this rank, in their order.
bool are_last_axes(const Axes& axes, std::size_t rank);

}  // namespace papilio::checks
