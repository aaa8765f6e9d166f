#pragma once

#include <cstddef>
#include <istream>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "io/stored_array.hpp"

namespace papilio::io {

using Metadata = std::map<std::string, std::string>;

/// One tensor of a safetensors header.
struct TensorEntry {
  std::string dtype;
  Shape shape;
  std::size_t begin = 0;  ///< In bytes, from the header's end.
  std::size_t end = 0;

  /// Throws for a type that papilio cannot read. That is no fault in a tensor that nobody reads.
  [[nodiscard]] StoredArray stored() const;
};

struct SafetensorsHeader {
  Metadata metadata;
  std::map<std::string, TensorEntry> tensors;
};

/// Whether a file that starts with these bytes is meant as safetensors.
[[nodiscard]] bool is_safetensors(std::string_view start);

/// Stops where the data starts, and checks that the tensors fill the rest of `file_bytes` exactly.
[[nodiscard]] SafetensorsHeader read_safetensors_header(std::istream& file, std::size_t file_bytes);

/// A row-major array to be written.
struct NamedArray {
  std::string name;
  StoredArray stored;
  Bytes data;
};

/// The bytes that go before these arrays' data. The format has no complex128, so such an array
/// becomes F64 with a last axis of 2, as torch.view_as_real makes it.
[[nodiscard]] std::string format_safetensors_header(std::span<const NamedArray> arrays,
                                                    const Metadata& metadata);

}  // namespace papilio::io
