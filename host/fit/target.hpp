#pragma once

#include <complex>
#include <cstddef>
#include <vector>

#include <papilio/data.hpp>
#include <papilio/factors.hpp>

namespace papilio::detail::fitting {

using Complex = std::complex<double>;

/// The matrix to be fitted. It is divided by a power of two, which rounds nothing, so that its rows
/// have a norm near 1: no square overflows, and one learning rate serves every matrix.
struct Target {
  /// Throws InvalidArgument for a value that is not finite.
  Target(HostInput matrix, std::size_t row_count, std::size_t column_count);

  [[nodiscard]] Complex at(std::size_t row, std::size_t column) const {
    return values[row * columns + column];
  }
  /// The norm of a difference over that of the matrix, from the difference's squared norm.
  [[nodiscard]] double relative(double squared_error) const;
  [[nodiscard]] double error_of(const Factors& factors) const;
  /// Turns a fit of `values` into one of the caller's matrix.
  [[nodiscard]] Factors unscaled(Factors factors) const;

  std::size_t rows;
  std::size_t columns;
  ElementType type;
  std::vector<Complex> values;
  int exponent = 0;   ///< The caller's matrix is `values` times 2^exponent.
  double energy = 0;  ///< The squared norm of `values`.
};

}  // namespace papilio::detail::fitting
