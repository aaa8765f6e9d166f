#include "io/array.hpp"

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

#include <algorithm>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <papilio/error.hpp>

namespace papilio::io {

std::size_t product(const Shape& shape, std::size_t factor) {
  constexpr std::size_t largest = std::numeric_limits<std::ptrdiff_t>::max();
  for (const std::size_t extent : shape) {
    if (extent != 0 && factor > largest / extent) {
      throw InvalidArgument(fmt::format("the shape {} is too large to address", to_tuple(shape)));
    }
    factor *= extent;
  }
  return factor;
}

std::string to_tuple(const Shape& shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

Bytes::Bytes(std::size_t size)
    : data_(static_cast<std::byte*>(::operator new(size, alignment))), size_(size) {
#ifdef MADV_HUGEPAGE
  // Faulting in small pages takes longer than reading a file into them.
  madvise(data_.get(), size, MADV_HUGEPAGE);
#endif
}

Shape strides_of(const Shape& shape, Order order) {
  Shape strides(shape.size());
  std::size_t stride = 1;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const std::size_t axis = order == Order::column_major ? i : shape.size() - 1 - i;
    strides[axis] = stride;
    stride *= shape[axis];
  }
  return strides;
}

Array to_row_major(Array array) {
  if (array.order == Order::row_major) return array;
  Array result(array.shape, array.type);
  const Shape strides = strides_of(array.shape, array.order);
  const std::size_t size = array.type.bytes();
  std::byte* out = result.bytes.as().data();
  const auto walk = [&](const auto& self, std::size_t axis, const std::byte* first) -> void {
    for (std::size_t i = 0; i < array.shape[axis]; ++i) {
      const std::byte* const next = first + i * strides[axis] * size;
      if (axis + 1 == strides.size()) {
        out = std::copy_n(next, size, out);
      } else {
        self(self, axis + 1, next);
      }
    }
  };
  walk(walk, 0, array.bytes.as().data());
  return result;
}

Array resized(Array array, std::size_t axis, std::size_t length) {
  if (array.shape[axis] == length) return array;
  Shape shape = array.shape;
  shape[axis] = length;
  Array result(shape, array.type, array.order);
  const std::size_t step = strides_of(shape, array.order)[axis] * array.type.bytes();
  const std::size_t from = array.shape[axis] * step;
  const std::size_t to = length * step;
  for (std::size_t slab = 0; slab < array.bytes.as().size() / from; ++slab) {
    const std::span out = result.bytes.as().subspan(slab * to, to);
    const auto end = std::copy_n(&array.bytes.as()[slab * from], std::min(from, to), out.begin());
    std::fill(end, out.end(), std::byte{});
  }
  return result;
}

}  // namespace papilio::io
