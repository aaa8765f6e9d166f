#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace papilio {

/// The real type of the data. A complex element is two of them, the real part first.
enum class Scalar { f32, f64 };

/// Which direction is divided by the length, as in NumPy. `ortho` divides both by its root.
enum class Norm { backward, ortho, forward };

/// A complex FFT over some axes of a row-major array. The other axes are the batch.
struct Fft {
  std::vector<std::size_t> shape{};
  std::vector<int> axes{-1};  ///< Negative axes count from the end.
  Scalar scalar = Scalar::f32;
  Norm norm = Norm::backward;
  /// The input is real and the output is its whole spectrum. The inverse keeps the real part.
  bool real_input = false;
};

/// A Walsh-Hadamard transform, in Sylvester's order, of `batch` real rows.
struct Hadamard {
  std::size_t batch = 1;
  std::size_t size = 0;  ///< A power of two.
  Scalar scalar = Scalar::f32;
  Norm norm = Norm::backward;
};

/// How the distance between paired elements changes from stage to stage.
enum class Stride { increasing, decreasing };

/// A learned butterfly layer on `batch` rows, with torch_butterfly's conventions.
struct Butterfly {
  std::size_t batch = 1;
  std::size_t in_size = 0;                ///< Rows are padded with zeros to a power of two, n.
  std::optional<std::size_t> out_size{};  ///< in_size by default. Each n outputs take one stack.
  std::size_t blocks = 1;
  Stride stride = Stride::increasing;  ///< Of the first block; later blocks alternate.
  Scalar scalar = Scalar::f32;
  bool complex = false;
  bool bias = false;
};

/// The shape of a layer's twiddle tensor: (stacks, blocks, log2 n, n / 2, 2, 2).
[[nodiscard]] std::vector<std::size_t> twiddle_shape(const Butterfly& layer);

}  // namespace papilio
