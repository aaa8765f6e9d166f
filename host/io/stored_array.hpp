#pragma once

#include <cstddef>
#include <istream>

#include "io/array.hpp"

namespace papilio::io {

/// The kinds of number, by NumPy's letters.
enum class Kind : char {
  boolean = 'b',
  signed_integer = 'i',
  unsigned_integer = 'u',
  floating = 'f',
  complex = 'c',
  brain_floating = 'E',  ///< bfloat16, which NumPy lacks.
};

/// How a file holds an array.
struct StoredArray {
  Kind kind = Kind::floating;
  std::size_t element_bytes = 0;
  Shape shape{};
  bool foreign_byte_order = false;
  Order order = Order::row_major;

  [[nodiscard]] bool is_complex() const { return kind == Kind::complex; }
  /// Of one of IEEE 754's types.
  [[nodiscard]] bool is_floating_point() const { return kind == Kind::floating || is_complex(); }
  [[nodiscard]] std::size_t scalar_bytes() const { return element_bytes / (is_complex() ? 2 : 1); }
  [[nodiscard]] std::size_t data_bytes() const { return product(shape, element_bytes); }

  /// The narrowest scalar that keeps floating-point data exact, or else `for_integers`.
  [[nodiscard]] Scalar precision(Scalar for_integers) const;

  /// Reads the data, in its own order, as elements of `type`, which is complex if the data is.
  [[nodiscard]] Array read(std::istream& file, ElementType type) const;
  /// Reads part of it: as many elements as fill `out`, from number `first`, where `file` stands.
  void read_run(std::istream& file, std::size_t first, HostOutput out) const;
};

}  // namespace papilio::io
