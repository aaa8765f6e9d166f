#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <papilio/export.h>
#include <papilio/plans.hpp>
#include <papilio/problems.hpp>

namespace papilio {

/// A learned butterfly on the host: its settings and its parameters. A complex number is its real
/// part followed by its imaginary part.
struct Factors {
  Butterfly layer;              ///< Set its batch, columns and scalar as you like, and plan it.
  std::vector<double> twiddle;  ///< Row-major, with the shape of twiddle_shape(layer).
  std::vector<double> bias{};   ///< (groups, out_size), if the layer has one.

  bool operator==(const Factors&) const = default;
};

/// The shape of a layer's bias in a file: (out_size), or (groups, out_size) for several groups.
[[nodiscard]] PAPILIO_API std::vector<std::size_t> bias_shape(const Butterfly& layer);

/// What each 2 x 2 matrix starts as. The names are torch_butterfly's.
enum class Init {
  randn,       ///< Normal entries, which keep a vector's length on average.
  ortho,       ///< Uniform among the orthogonal matrices, or the unitary ones.
  identity,    ///< The identity.
  fft_no_br,   ///< The first block is the unitary FFT without its bit reversal. Complex only.
  ifft_no_br,  ///< The same for the inverse FFT. Later blocks are identities in both.
};

/// Parameters to start training from. A bias is uniform within 1 / sqrt(in_size) of zero. A seed
/// gives the same values on every platform.
[[nodiscard]] PAPILIO_API Factors initialize(const Butterfly& layer, Init init = Init::randn,
                                             std::uint64_t seed = 0);

/// The layer's matrix without its bias, row-major with the shape (groups, out_size, in_size). It is
/// complex if the layer is, unless the layer has both real_input and real_output.
[[nodiscard]] PAPILIO_API std::vector<double> to_dense(const Factors& factors);

/// The FFT of a power of two, in one block. The bit reversal is the layer's input_permutation if
/// its strides increase (decimation in time), and its output_permutation if they decrease.
[[nodiscard]] PAPILIO_API Factors fft_factors(std::size_t size,
                                              Direction direction = Direction::forward,
                                              Norm norm = Norm::backward,
                                              Stride stride = Stride::increasing);

/// Sylvester's Hadamard matrix of a power of two, in one real block.
[[nodiscard]] PAPILIO_API Factors hadamard_factors(std::size_t size, Norm norm = Norm::backward,
                                                   Stride stride = Stride::increasing);

/// The circulant matrix with this first column, of any length, in two complex blocks. A real column
/// gives a layer with real_input and real_output.
[[nodiscard]] PAPILIO_API Factors circulant_factors(std::span<const double> column);
[[nodiscard]] PAPILIO_API Factors circulant_factors(std::span<const std::complex<double>> column);

/// The gather y[j] = x[permutation[j]], of any length, in two real blocks of identities and swaps.
[[nodiscard]] PAPILIO_API Factors permutation_factors(std::span<const std::size_t> permutation);

/// Writes the parameters and every setting but batch and columns: as .npy if the name ends so, and
/// otherwise as safetensors. Values are f64 if layer.scalar is, and otherwise rounded to f32.
/// After a failure an existing file is as it was.
PAPILIO_API void save_factors(const std::filesystem::path& path, const Factors& factors);

/// What a file may leave unsaid. It is an error to contradict what it does say.
struct LoadOptions {
  std::optional<Stride> stride{};         ///< Required, unless papilio wrote the file.
  std::optional<std::size_t> in_size{};   ///< By default, the twiddle's width.
  std::optional<std::size_t> out_size{};  ///< By default, all that the stacks give.
  std::optional<std::size_t> groups{};    ///< ButterflyBmm's matrix_batch. By default, 1.
  std::optional<std::size_t> width{};     ///< Confirms that an in_size of half or less is meant.
  std::string name{};                     ///< The layer in a model's state, such as "encoder.fc1".
};

/// Reads a file from save_factors, a twiddle saved by NumPy, or a state of torch_butterfly saved by
/// safetensors. The content decides which, not the name.
[[nodiscard]] PAPILIO_API Factors load_factors(const std::filesystem::path& path,
                                               const LoadOptions& options = {});

}  // namespace papilio
