#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <papilio/data.hpp>
#include <papilio/device.hpp>

#include "io/array.hpp"

namespace papilio::tools {

using namespace io;

struct Operation;

/// One transform's input or output. A batch is such rows, end to end or interleaved.
struct Row {
  Shape shape;
  ElementType type;

  [[nodiscard]] std::size_t length() const { return product(shape); }
  [[nodiscard]] std::size_t bytes() const { return product(shape, type.bytes()); }
};

/// What OP:TYPE:SHAPE[:BATCH][:in-place][:strided] asks for.
struct Case {
  std::string name;
  const Operation* operation = nullptr;
  Scalar scalar = Scalar::f32;
  Shape shape;
  std::size_t batch = 0;  ///< Zero until fill_batch, where the name gives none.
  bool in_place = false;  ///< The output starts as a copy of the input, and is transformed.
  bool strided = false;   ///< The batch is the innermost axis.

  /// The product of the transformed lengths.
  [[nodiscard]] std::size_t length() const { return product(shape); }
  [[nodiscard]] bool is_16_bit() const { return scalar == Scalar::f16 || scalar == Scalar::bf16; }
  /// Whether the input is half of the spectrum of a real array.
  [[nodiscard]] bool reads_half_spectrum() const;
  [[nodiscard]] bool runs_backward() const;
  [[nodiscard]] Row input() const;
  [[nodiscard]] Row output() const;
  [[nodiscard]] std::size_t input_bytes() const { return batch * input().bytes(); }
  [[nodiscard]] std::size_t output_bytes() const { return batch * output().bytes(); }
  /// In elements: between the neighbours along each axis of a row, and between rows.
  [[nodiscard]] Shape strides(const Row& row) const;
  [[nodiscard]] std::size_t distance(const Row& row) const { return strided ? 1 : row.length(); }
  /// What an execution must read and write for one row of the batch.
  [[nodiscard]] std::size_t bytes_moved_per_row() const;
};

[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// Only reads the text: it checks no limits, and its InvalidArgument does not name the case.
[[nodiscard]] Case parse_fields(std::string_view name);
/// Throws InvalidArgument.
[[nodiscard]] Case parse_case(std::string_view name);

/// Gives a case without a batch one that is far larger than the device's caches.
void fill_batch(Case& work, const Device& device);

}  // namespace papilio::tools
