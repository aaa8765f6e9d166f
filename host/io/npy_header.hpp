#pragma once

#include <cstddef>
#include <istream>
#include <string>

#include "io/array.hpp"

namespace papilio::io {

/// NumPy's letters for the kinds of number.
enum class Kind : char {
  boolean = 'b',
  signed_integer = 'i',
  unsigned_integer = 'u',
  floating = 'f',
  complex = 'c',
};

/// What a .npy file says about the data that follows.
struct NpyHeader {
  Kind kind = Kind::floating;
  std::size_t element_bytes = 0;
  bool foreign_byte_order = false;
  Order order = Order::row_major;
  Shape shape{};

  [[nodiscard]] std::size_t parts() const { return kind == Kind::complex ? 2 : 1; }
  [[nodiscard]] std::size_t scalar_bytes() const { return element_bytes / parts(); }
  [[nodiscard]] std::size_t data_bytes() const { return product(shape, element_bytes); }
};

/// Reads format 1, 2 or 3, and stops where the data starts. Throws InvalidArgument.
[[nodiscard]] NpyHeader read_npy_header(std::istream& file);

/// The bytes that open a file of native, row-major data.
[[nodiscard]] std::string format_npy_header(Kind kind, std::size_t element_bytes,
                                            const Shape& shape);

}  // namespace papilio::io
