#pragma once

#include <complex>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <type_traits>

#include <papilio/opencl.hpp>
#include <papilio/problems.hpp>

namespace papilio {

/// What owns device memory: a wrapped buffer, or a container of Boost.Compute. Its iterators have
/// no size() and are left out, since they count elements of a type that need not be the plan's.
template <typename T>
concept MemoryOwner = Wraps<T, cl_mem> || requires(const T& container) {
  { container.get_buffer() } -> Wraps<cl_mem>;
  container.size();
};

template <MemoryOwner Owner>
[[nodiscard]] cl_mem memory_of(const Owner& owner) {
  if constexpr (Wraps<Owner, cl_mem>) {
    return owner.get();
  } else {
    return owner.get_buffer().get();
  }
}

/// An array on the device: a buffer, and the element of it at which the array starts.
struct Buffer {
  Buffer() = default;
  Buffer(cl_mem buffer, std::size_t first_element = 0) : memory(buffer), offset(first_element) {}
  /// It borrows the memory, so the owner cannot be a temporary.
  template <MemoryOwner Owner>
  Buffer(const Owner& owner, std::size_t first_element = 0)
      : Buffer(memory_of(owner), first_element) {}
  template <MemoryOwner Owner>
  Buffer(const Owner&& owner, std::size_t first_element = 0) = delete;
  /// A planar complex array, from two real ones. They may lie in one buffer.
  Buffer(const Buffer& real, const Buffer& imaginary)
      : memory(real.memory),
        offset(real.offset),
        imaginary_memory(imaginary.memory),
        imaginary_offset(imaginary.offset) {}

  cl_mem memory = nullptr;
  std::size_t offset = 0;
  cl_mem imaginary_memory = nullptr;
  std::size_t imaginary_offset = 0;
};

/// Device memory that a call uses in place of the plan's own: Plan::scratch_bytes() from an offset.
struct Scratch {
  Scratch() = default;
  Scratch(cl_mem buffer, std::size_t first_byte = 0) : memory(buffer), byte_offset(first_byte) {}
  template <MemoryOwner Owner>
  Scratch(const Owner& owner, std::size_t first_byte = 0) : Scratch(memory_of(owner), first_byte) {}
  template <MemoryOwner Owner>
  Scratch(const Owner&& owner, std::size_t first_byte = 0) = delete;

  cl_mem memory = nullptr;
  std::size_t byte_offset = 0;  ///< A multiple of 32.
};

/// The bits of an IEEE 754 binary16 number.
struct Float16 {
  std::uint16_t bits = 0;
};

/// The upper half of a float's bits.
struct BFloat16 {
  std::uint16_t bits = 0;
};

/// A complex number of 16-bit parts, for which std::complex is not defined.
template <typename Part>
struct ComplexOf {
  Part real{};
  Part imag{};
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

/// That of a layer's twiddle and bias: f64 for f64 data, and otherwise f32.
[[nodiscard]] inline ElementType weight_type(const Butterfly& layer) {
  return {layer.scalar == Scalar::f64 ? Scalar::f64 : Scalar::f32, layer.complex};
}

template <typename T>
struct ElementTraits;
template <>
struct ElementTraits<Float16> {
  static constexpr ElementType type{Scalar::f16};
};
template <>
struct ElementTraits<BFloat16> {
  static constexpr ElementType type{Scalar::bf16};
};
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
template <typename T>
struct ElementTraits<ComplexOf<T>> : ElementTraits<std::complex<T>> {};

/// An array on the host. Any contiguous range of a type with ElementTraits converts.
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

  /// A planar complex array, from two real ones.
  template <std::ranges::contiguous_range Real, std::ranges::contiguous_range Imaginary>
  requires std::same_as<std::ranges::range_value_t<Real>, std::ranges::range_value_t<Imaginary>>
  HostArray(Real&& real, Imaginary&& imaginary) : HostArray(real) {
    imaginary_bytes = HostArray(imaginary).bytes;
  }

  std::span<Byte> bytes;
  std::span<Byte> imaginary_bytes;  ///< Empty unless the array is planar.
  ElementType type;                 ///< Of each plane, if there are two.
};

using HostInput = HostArray<const std::byte>;
using HostOutput = HostArray<std::byte>;

}  // namespace papilio
