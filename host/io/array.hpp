#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <papilio/data.hpp>

namespace papilio::io {

using Shape = std::vector<std::size_t>;

/// The number of elements, times `factor`. Throws InvalidArgument where that overflows.
[[nodiscard]] std::size_t product(const Shape& shape, std::size_t factor = 1);

/// A shape as Python prints it: "(3, 4)" or "(5,)".
[[nodiscard]] std::string to_tuple(const Shape& shape);

enum class Order { row_major, column_major };

/// The distance in elements between neighbours along each axis of a dense array.
[[nodiscard]] Shape strides_of(const Shape& shape, Order order = Order::row_major);

/// Calls `action` with a zero of the C++ type that `scalar` is computed in.
template <typename Action>
decltype(auto) with_real_type(Scalar scalar, Action&& action) {
  if (scalar == Scalar::f64) return action(0.0);
  return action(0.0F);
}

/// A conversion takes this many elements at a time, so that they stay in the cache.
constexpr std::size_t piece_elements = std::size_t{1} << 16;

template <typename T>
[[nodiscard]] std::span<T> view_as(std::span<std::byte> bytes) {
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
}

/// Memory that starts uninitialised, since filling gigabytes costs as much as reading them.
class Bytes {
 public:
  explicit Bytes(std::size_t size);

  template <typename T = std::byte>
  [[nodiscard]] std::span<T> as() const {
    return view_as<T>({data_.get(), size_});
  }
  [[nodiscard]] std::string_view text() const { return {as<const char>().data(), size_}; }

 private:
  static constexpr std::align_val_t alignment{4096};  // A page, as madvise requires.
  struct Free {
    void operator()(std::byte* data) const { ::operator delete(data, alignment); }
  };

  std::unique_ptr<std::byte, Free> data_;
  std::size_t size_;
};

/// A dense array on the host.
struct Array {
  Array(Shape extents, ElementType element, Order layout = Order::row_major)
      : shape(std::move(extents)),
        type(element),
        order(layout),
        bytes(product(shape, type.bytes())) {}

  [[nodiscard]] HostInput input() const { return {bytes.as<const std::byte>(), type}; }
  [[nodiscard]] HostOutput output() const { return {bytes.as(), type}; }

  Shape shape;
  ElementType type;
  Order order;
  Bytes bytes;
};

[[nodiscard]] Array to_row_major(Array array);

/// The array with one axis cropped, or padded with zeros, to `length`.
[[nodiscard]] Array resized(Array array, std::size_t axis, std::size_t length);

}  // namespace papilio::io
