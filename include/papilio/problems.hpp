#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <papilio/export.h>

namespace papilio {

/// The real type of the data. A complex element is two of them. The 16-bit types compute in f32.
enum class Scalar { f16, bf16, f32, f64 };

/// Which direction is divided by the length, as in NumPy. `ortho` divides both by its root.
enum class Norm { backward, ortho, forward };

/// Where the elements of an array lie. `input` and `output` below are those of the forward
/// direction; the inverse reads the second and writes the first.
struct Storage {
  std::vector<std::size_t> strides{};  ///< In elements, one per axis. None means row-major.
  bool planar = false;  ///< Complex only: the imaginary parts are an array of their own.
};

/// A complex FFT over some axes of an array. The other axes are the batch.
struct Fft {
  std::vector<std::size_t> shape{};
  std::vector<int> axes{-1};  ///< Negative axes count from the end.
  Scalar scalar = Scalar::f32;
  Norm norm = Norm::backward;
  double scale = 1;  ///< Multiplies the result of either direction, on top of the norm.
  /// The input is real and the output is its whole spectrum. The inverse keeps the real part.
  bool real_input = false;
  Storage input{};
  Storage output{};
};

/// The FFT of a real array, as numpy.fft.rfftn. Of the last axis in `axes`, of length n, the output
/// holds the first n / 2 + 1 bins. The inverse is irfftn.
struct Rfft {
  std::vector<std::size_t> shape{};  ///< Of the real array.
  std::vector<int> axes{-1};
  Scalar scalar = Scalar::f32;
  Norm norm = Norm::backward;
  double scale = 1;
  Storage input{};
  Storage output{};
};

/// The shape of the complex array.
[[nodiscard]] PAPILIO_API std::vector<std::size_t> spectrum_shape(const Rfft& problem);

/// Row-major strides for the real array, with the halved axis padded to 2 * (n / 2 + 1) elements.
/// The array then takes the same room as its spectrum, and runs in place with no extra pass.
[[nodiscard]] PAPILIO_API std::vector<std::size_t> padded_strides(const Rfft& problem);

/// A discrete cosine transform of a real array, as scipy.fft.dctn. The inverse is idctn.
struct Dct {
  std::vector<std::size_t> shape{};
  std::vector<int> axes{-1};
  int type = 2;  ///< 1 to 4.
  Scalar scalar = Scalar::f32;
  Norm norm = Norm::backward;
  double scale = 1;
  Storage input{};
  Storage output{};
};

/// A discrete sine transform of a real array, as scipy.fft.dstn. The inverse is idstn.
struct Dst {
  std::vector<std::size_t> shape{};
  std::vector<int> axes{-1};
  int type = 2;  ///< 1 to 4.
  Scalar scalar = Scalar::f32;
  Norm norm = Norm::backward;
  double scale = 1;
  Storage input{};
  Storage output{};
};

/// A Walsh-Hadamard transform of `batch` real rows, each first multiplied by `signs`.
///
/// A group of K * 2^j values is K runs of 2^j. Each run is transformed in Sylvester's order, and
/// then the runs are mixed by the matrix `outer`. The inverse is the transpose, with the signs
/// last.
struct Hadamard {
  std::size_t batch = 1;
  std::size_t size = 0;
  Scalar scalar = Scalar::f32;
  Norm norm = Norm::backward;
  double scale = 1;
  std::optional<std::size_t> group{};  ///< Values that are mixed together; by default, a whole row.
  std::vector<std::int8_t> signs{};    ///< 1 or -1 for each value of a row or of a group, or none.
  /// K x K entries of 1 or -1, row by row. By default, hadamard_matrix() of the least K that it
  /// has.
  std::vector<std::int8_t> outer{};
};

/// A matrix of 1 and -1, row by row, whose rows are orthogonal. Throws Unsupported for an order
/// that neither of Paley's constructions reaches, even with doubling.
[[nodiscard]] PAPILIO_API std::vector<std::int8_t> hadamard_matrix(std::size_t order);

/// How the distance between paired elements changes from stage to stage.
enum class Stride { increasing, decreasing };

/// A learned butterfly layer, with torch_butterfly's conventions. It takes a row-major array of
/// shape (batch, groups, in_size, columns) to one of (batch, groups, out_size, columns).
struct Butterfly {
  std::size_t batch = 1;
  std::size_t in_size = 0;
  std::optional<std::size_t> out_size{};  ///< in_size by default. Each n outputs take one stack.
  std::size_t blocks = 1;
  Stride stride = Stride::increasing;  ///< Of the first block; later blocks alternate.
  Scalar scalar = Scalar::f32;         ///< Of the data. The weights of 16-bit data are f32.
  bool complex = false;
  bool bias = false;
  std::size_t groups = 1;   ///< Independent layers, each with its own input, stacks and bias.
  std::size_t columns = 1;  ///< The elements on any axes after the one that is mixed.
  /// n, to which zeros pad the input. By default, the least power of two that holds it.
  std::optional<std::size_t> width{};
  bool transpose = false;    ///< Each stack applies the transpose of its n x n matrix...
  bool conjugate = false;    ///< ...and its conjugate. Both together make the adjoint.
  bool real_input = false;   ///< Although the layer is complex.
  bool real_output = false;  ///< Keeps the real part. The bias stays complex.
  /// Gathers before the first stage and after the bias: y[j] = x[permutation[j]]. Each is empty, or
  /// a permutation of in_size or out_size.
  std::vector<std::size_t> input_permutation{};
  std::vector<std::size_t> output_permutation{};

  bool operator==(const Butterfly&) const = default;
};

/// The shape of a layer's twiddle tensor: (groups * stacks, blocks, log2 n, n / 2, 2, 2).
[[nodiscard]] PAPILIO_API std::vector<std::size_t> twiddle_shape(const Butterfly& layer);

}  // namespace papilio
