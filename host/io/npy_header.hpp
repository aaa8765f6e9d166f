#pragma once

#include <cstddef>
#include <istream>
#include <string>
#include <string_view>

#include "io/stored_array.hpp"

namespace papilio::io {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// Reads format 1, 2 or 3, and stops where the data starts. Throws InvalidArgument.
[[nodiscard]] StoredArray read_npy_header(std::istream& file);

/// Throws unless the `present` bytes after the header hold all of the data.
void check_npy_length(const StoredArray& header, std::size_t present);

/// The bytes that open a file of native, row-major data.
[[nodiscard]] std::string format_npy_header(Kind kind, std::size_t element_bytes,
                                            const Shape& shape);

}  // namespace papilio::io
