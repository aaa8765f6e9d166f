#include "plan/array.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <papilio/error.hpp>

namespace papilio::detail {
namespace {

constexpr std::size_t max_elements = std::size_t{1} << 40;

}  // namespace

Extent Array::extent() const {
  std::size_t last = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) last += (shape[axis] - 1) * strides[axis];
  return {type, last + 1};
}

Sizes Array::axes_outwards() const {
  Sizes axes;
  for (std::size_t axis = shape.size(); axis-- > 0;) axes.push_back(axis);
  std::ranges::stable_sort(axes, {}, [&](std::size_t axis) { return strides[axis]; });
  return axes;
}

Array dense_array(Memory memory, ElementType type, const Sizes& shape) {
  std::size_t elements = 1;
  for (const std::size_t length : shape) {
    if (length == 0) {
      throw InvalidArgument(fmt::format("shape ({}) has a length of zero", fmt::join(shape, ", ")));
    }
    if (length > max_elements / elements) {
      throw InvalidArgument(
          fmt::format("shape ({}) has more than 2^40 elements", fmt::join(shape, ", ")));
    }
    elements *= length;
  }
  return {memory, type, shape, falling_weights(shape)};
}

}  // namespace papilio::detail
