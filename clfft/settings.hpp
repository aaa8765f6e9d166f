#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <papilio/data.hpp>

#include <boost/compute/buffer.hpp>

#include "status.hpp"

namespace papilio::clfft {

namespace compute = boost::compute;

using Sizes = std::vector<std::size_t>;

constexpr bool is_planar(clfftLayout layout) {
  return layout == CLFFT_COMPLEX_PLANAR || layout == CLFFT_HERMITIAN_PLANAR;
}
constexpr bool is_hermitian(clfftLayout layout) {
  return layout == CLFFT_HERMITIAN_INTERLEAVED || layout == CLFFT_HERMITIAN_PLANAR;
}
constexpr bool is_complex(clfftLayout layout) {
  return layout == CLFFT_COMPLEX_INTERLEAVED || layout == CLFFT_COMPLEX_PLANAR;
}

struct Callback {
  std::string function;
  std::string source;
  std::size_t local_bytes = 0;
  compute::buffer user_data{};  ///< May be null.

  bool operator==(const Callback&) const = default;
};

/// What a plan says of its input or of its output.
struct Side {
  clfftLayout layout = CLFFT_COMPLEX_INTERLEAVED;
  Sizes strides;
  std::size_t distance = 0;
  std::optional<Callback> callback;

  bool operator==(const Side&) const = default;
};

/// All that the setters change. Lengths and strides are in clFFT's order, x first. They need only
/// agree with each other when the plan is baked.
struct Settings {
  /// clFFT's defaults.
  explicit Settings(const Sizes& of_axes);

  [[nodiscard]] Scalar scalar() const;
  [[nodiscard]] bool is_in_place() const { return location == CLFFT_INPLACE; }

  /// Throws unless the settings describe a transform.
  void check() const;

  Sizes lengths;
  std::size_t batch = 1;
  clfftPrecision precision = CLFFT_SINGLE;
  clfftResultLocation location = CLFFT_INPLACE;
  clfftResultTransposed transposed = CLFFT_NOTRANSPOSE;
  double forward_scale = 1;
  double backward_scale = 1;
  Side input;
  Side output;

  bool operator==(const Settings&) const = default;
};

/// An array in papilio's order: the batch first, and x last.
struct Array {
  ElementType type;
  Sizes shape;
  Storage storage;

  [[nodiscard]] std::size_t elements() const;
  /// From its first element to its last.
  [[nodiscard]] std::size_t extent() const;
};

[[nodiscard]] Array input_array(const Settings& settings);
[[nodiscard]] Array output_array(const Settings& settings);

/// The same elements, interleaved and in row-major order. Real rows are padded to the room of their
/// spectrum, so that it can take their place.
[[nodiscard]] Array packed(Array array);

/// The number of axes of `dimension`.
[[nodiscard]] std::size_t rank_of(clfftDim dimension);
[[nodiscard]] Sizes read_sizes(clfftDim dimension, const std::size_t* sizes);
[[nodiscard]] Sizes read_lengths(clfftDim dimension, const std::size_t* lengths);

}  // namespace papilio::clfft
