#include "plan/array.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <papilio/error.hpp>

namespace papilio::detail {
namespace {

void check_size(const Sizes& shape) {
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
}

void check_strides(const Sizes& strides, const Sizes& shape, std::string_view name) {
  if (strides.size() != shape.size()) {
    throw InvalidArgument(fmt::format("{}.strides has {} entries, but shape has {} axes", name,
                                      strides.size(), shape.size()));
  }
  std::size_t room = max_elements;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] > 1 && strides[axis] > room / (shape[axis] - 1)) {
      throw InvalidArgument(fmt::format("{}.strides ({}) reach beyond 2^40 elements", name,
                                        fmt::join(strides, ", ")));
    }
    room -= (shape[axis] - 1) * strides[axis];
  }
}

}  // namespace

bool Array::overlaps_itself() const {
  std::size_t last = 0;
  for (const std::size_t axis : axes_outwards()) {
    if (shape[axis] > 1 && strides[axis] <= last) return true;
    last += (shape[axis] - 1) * strides[axis];
  }
  return false;
}

Extent Array::extent() const {
  std::size_t last = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) last += (shape[axis] - 1) * strides[axis];
  return {type, last + 1, planar, last + 1 != product(shape)};
}

Array Array::numbers() const {
  Array numbers{.shape = shape, .strides = falling_weights(shape)};
  for (std::size_t& stride : numbers.strides) {
    if (hook_period > 0 && start == 0 && stride % hook_period == 0) stride = 0;
  }
  return numbers;
}

Sizes Array::axes_outwards() const {
  Sizes axes;
  for (std::size_t axis = shape.size(); axis-- > 0;) axes.push_back(axis);
  // A stride of zero wraps round, since it brings no neighbours.
  std::ranges::stable_sort(
      axes, {}, [&](std::size_t axis) { return std::pair(shape[axis] == 1, strides[axis] - 1); });
  return axes;
}

Array make_array(Memory memory, ElementType type, const Sizes& shape, const Storage& storage,
                 std::string_view name) {
  check_size(shape);
  if (storage.planar && !type.complex) {
    throw InvalidArgument(fmt::format("{}.planar is set, but that array is real", name));
  }
  Array array{memory, type, shape, falling_weights(shape), storage.planar};
  if (!storage.strides.empty()) {
    check_strides(storage.strides, shape, name);
    array.strides = storage.strides;
  }
  // No step is ever taken along an axis of length 1, so its stride must not matter.
  const std::size_t elements = array.extent().elements;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) array.strides[axis] = elements;
  }
  return array;
}

}  // namespace papilio::detail
