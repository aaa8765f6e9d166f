#include "io/array.hpp"

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <papilio/error.hpp>

#include "io/stored_type.hpp"

namespace papilio::io {
namespace {

/// Copies an array into row-major order. Halving a box until it is small keeps
/// both sides within the cache, whatever the shape.
template <typename Element>
class Reordering {
 public:
  static void run(const Array& from, const Array& to) {
    Reordering(from).copy(from.bytes.as<const Element>().data(), to.bytes.as<Element>().data(),
                          product(from.shape));
  }

 private:
  explicit Reordering(const Array& from)
      : box_(from.shape),
        from_strides_(strides_of(from.shape, from.order)),
        to_strides_(strides_of(from.shape)) {}

  void copy(const Element* from, Element* to, std::size_t count) {
    if (count <= 1024) return copy_small(from, to, 0);
    const auto longest = std::ranges::max_element(box_);
    const std::size_t axis = longest - box_.begin();
    const std::size_t length = *longest;
    const std::size_t half = std::bit_floor(length - 1);  // Cuts fall between cache lines.
    *longest = half;
    copy(from, to, count / length * half);
    *longest = length - half;
    copy(from + half * from_strides_[axis], to + half * to_strides_[axis],
         count / length * (length - half));
    *longest = length;
  }

  void copy_small(const Element* from, Element* to, std::size_t axis) const {
    const std::size_t length = box_[axis];
    const std::size_t step = from_strides_[axis];
    if (axis + 1 == box_.size()) {
      for (std::size_t i = 0; i < length; ++i) to[i] = from[i * step];
    } else {
      for (std::size_t i = 0; i < length; ++i)
        copy_small(from + i * step, to + i * to_strides_[axis], axis + 1);
    }
  }

  Shape box_;
  Shape from_strides_;
  Shape to_strides_;
};

}  // namespace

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
  with_stored_type(array.type.scalar, [&]<typename Real>(Real) {
    if (array.type.complex) {
      Reordering<std::array<Real, 2>>::run(array, result);
    } else {
      Reordering<Real>::run(array, result);
    }
  });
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
