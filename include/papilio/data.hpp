#pragma once

#include <complex>
#include <cstddef>
#include <ranges>
#include <span>
#include <type_traits>

#include <papilio/opencl.hpp>
#include <papilio/problems.hpp>

namespace papilio {

/// An array on the device: a buffer, and the element of it at which the array starts.
struct Buffer {
  Buffer() = default;
  Buffer(cl_mem buffer, std::size_t first_element = 0) : memory(buffer), offset(first_element) {}

  cl_mem memory = nullptr;
  std::size_t offset = 0;
};

/// What one element of an array is.
struct ElementType {
  Scalar scalar = Scalar::f32;
  bool complex = false;

  [[nodiscard]] constexpr std::size_t scalar_bytes() const {
    return scalar == Scalar::f64 ? 8 : scalar == Scalar::f32 ? 4 : 2;
  }
  [[nodiscard]] constexpr std::size_t bytes() const { return scalar_bytes() * (complex ? 2 : 1); }
  bool operator==(const ElementType&) const = default;
};

template <typename T>
struct ElementTraits;
template <>
struct ElementTraits<float> {
  static constexpr ElementType type{Scalar::f32};
};
template <>
struct ElementTraits<double> {
  static constexpr ElementType type{Scalar::f64};
};
template <typename T>
struct ElementTraits<std::complex<T>> {
  static constexpr ElementType type{ElementTraits<T>::type.scalar, true};
};

/// An array on the host. Any contiguous range of float, double or their std::complex converts.
template <typename Byte>
struct HostArray {
  HostArray() = default;
  HostArray(std::span<Byte> data, ElementType element) : bytes(data), type(element) {}

  template <std::ranges::contiguous_range Range>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): a HostArray is not a range.
  HostArray(Range&& range) : type(ElementTraits<std::ranges::range_value_t<Range>>::type) {
    bytes = {reinterpret_cast<Byte*>(std::ranges::data(range)),
             std::ranges::size(range) * type.bytes()};
  }

  std::span<Byte> bytes;
  ElementType type;
};

using HostInput = HostArray<const std::byte>;
using HostOutput = HostArray<std::byte>;

}  // namespace papilio
