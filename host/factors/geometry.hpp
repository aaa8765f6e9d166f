#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <string_view>
#include <vector>

#include <papilio/factors.hpp>

namespace papilio::detail {

using Complex = std::complex<double>;
using Matrix2 = std::array<Complex, 4>;  ///< Row by row.

inline constexpr Matrix2 identity_matrix{1, 0, 0, 1};

/// The doubles in an array of this shape. Throws where they are more than one array may hold.
std::size_t count_scalars(std::string_view name, const std::vector<std::size_t>& shape,
                          bool complex);

/// The sizes that follow from a layer's settings, which it checks.
struct Geometry {
  explicit Geometry(const Butterfly& layer);

  /// The distance between the two elements of each pair of a stage.
  [[nodiscard]] std::size_t stride(std::size_t block, std::size_t stage) const {
    const bool up = increasing == (block % 2 == 0);
    return up ? std::size_t{1} << stage : width / 2 >> stage;
  }

  bool increasing;
  std::size_t out_size = 0;
  std::size_t stacks = 0;  ///< Of one group.
  std::size_t stages = 0;  ///< Of one block.
  std::size_t width = 0;
  std::size_t twiddle_scalars = 0;
  std::size_t bias_scalars = 0;
};

/// The same, after checking that the parameters have those sizes.
Geometry checked_geometry(const Factors& factors);

/// The pair that holds a position, in a stage of this stride.
constexpr std::size_t pair_at(std::size_t position, std::size_t stride) {
  return (position / 2 & ~(stride - 1)) | (position & (stride - 1));
}

/// Where in a stack a 2 x 2 matrix sits.
struct Site {
  std::size_t block;
  std::size_t stage;
  std::size_t stride;
  std::size_t pair;
};

/// Factors without a bias, whose twiddle is matrix_at(site) for each site in storage order.
template <typename MatrixAt>
Factors tabulate(const Butterfly& layer, const MatrixAt& matrix_at) {
  const Geometry geometry(layer);
  Factors factors{layer, {}};
  factors.twiddle.reserve(geometry.twiddle_scalars);
  const auto append = [&](const Matrix2& matrix) {
    for (const Complex& entry : matrix) {
      factors.twiddle.push_back(entry.real());
      if (layer.complex) factors.twiddle.push_back(entry.imag());
    }
  };
  for (std::size_t stack = 0; stack < layer.groups * geometry.stacks; ++stack) {
    for (std::size_t block = 0; block < layer.blocks; ++block) {
      for (std::size_t stage = 0; stage < geometry.stages; ++stage) {
        Site site{block, stage, geometry.stride(block, stage), 0};
        for (; site.pair < geometry.width / 2; ++site.pair) append(matrix_at(site));
      }
    }
  }
  return factors;
}

/// Any unitary matrix, from a phase and a first row of length 1.
inline Matrix2 unitary_matrix(Complex phase, Complex a, Complex b) {
  return {phase * a, phase * b, -phase * std::conj(b), phase * std::conj(a)};
}

}  // namespace papilio::detail
