#pragma once

#include <complex>
#include <cstddef>
#include <functional>

#include <doctest/doctest.h>
#include <papilio/papilio.hpp>

#include "reference/reference.hpp"

namespace papilio::test {

using Complex = std::complex<double>;
using Signal = reference::Signal<double>;

struct Matrix {
  std::size_t rows;
  std::size_t columns;
  Signal images;  ///< Of the unit vectors, so column by column.

  [[nodiscard]] Complex at(std::size_t row, std::size_t column) const {
    return images[column * rows + row];
  }
};

[[nodiscard]] Matrix tabulate(std::size_t rows, std::size_t columns,
                              const std::function<Complex(std::size_t, std::size_t)>& entry);
[[nodiscard]] Matrix identity(std::size_t size);
[[nodiscard]] Matrix gaussian(std::size_t rows, std::size_t columns, bool complex = false);
[[nodiscard]] Matrix dft_matrix(std::size_t size);
[[nodiscard]] Matrix dct_matrix(std::size_t size, int type = 2);
[[nodiscard]] Matrix matrix_of(const Factors& factors);
/// Of a layer with random weights.
[[nodiscard]] Matrix random_butterfly(const Butterfly& layer);
/// With real noise of this relative norm.
[[nodiscard]] Matrix noisy(Matrix matrix, double noise);

/// Fits the matrix, as real if it is, and checks the reported error with the host reference.
Fit checked_fit(const Matrix& matrix, const FitOptions& options = {}, Scalar scalar = Scalar::f64);

}  // namespace papilio::test
