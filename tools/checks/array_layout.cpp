#include "checks/array_layout.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace papilio::checks {
namespace {

Shape strides_of(const ArrayLayout& layout) {
  return layout.storage.strides.empty() ? row_major_strides(layout.shape) : layout.storage.strides;
}

}  // namespace

std::size_t ArrayLayout::count() const { return product(shape); }

std::size_t ArrayLayout::span() const {
  const Shape strides = strides_of(*this);
  std::size_t last = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) last += (shape[axis] - 1) * strides[axis];
  return (last + 1) * width();
}

std::vector<std::size_t> ArrayLayout::positions() const {
  const Shape strides = strides_of(*this);
  std::vector<std::size_t> places{0};
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    std::vector<std::size_t> inner;
    inner.reserve(places.size() * shape[axis]);
    for (const std::size_t start : places) {
      for (std::size_t i = 0; i < shape[axis]; ++i) inner.push_back(start + i * strides[axis]);
    }
    places = std::move(inner);
  }
  return places;
}

bool ArrayLayout::overlaps_itself() const {
  if (storage.strides.empty()) return false;
  std::vector<std::size_t> places = positions();
  std::ranges::sort(places);
  return std::ranges::adjacent_find(places) != places.end();
}

std::size_t product(const Shape& lengths) {
  return std::reduce(lengths.begin(), lengths.end(), std::size_t{1}, std::multiplies{});
}

Shape row_major_strides(const Shape& shape) {
  Shape strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), std::size_t{1},
                      std::multiplies{});
  return strides;
}

std::size_t transformed_length(const Shape& shape, const Axes& axes) {
  std::size_t length = 1;
  for (const int axis : axes) length *= shape.at(axis < 0 ? axis + std::ssize(shape) : axis);
  return length;
}

bool are_last_axes(const Axes& axes, std::size_t rank) {
  auto from_end = -std::ssize(axes);
  return std::ranges::all_of(axes, [&](int axis) {
    return (axis < 0 ? axis : axis - static_cast<int>(rank)) == from_end++;
  });
}

}  // namespace papilio::checks
