#include "matrices.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace papilio::test {
namespace {

double norm_of(const Signal& values) {
  double norm = 0;
  for (const Complex value : values) norm = std::hypot(norm, std::abs(value));
  return norm;
}

template <typename Real>
Fit fit_as(Matrix& matrix, const FitOptions& options) {
  static const Engine engine;
  const bool complex = std::ranges::any_of(matrix.images, [](Complex z) { return z.imag() != 0; });
  std::vector<Real> scalars;
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    for (std::size_t column = 0; column < matrix.columns; ++column) {
      const std::complex<Real> value(matrix.at(row, column));
      scalars.push_back(value.real());
      if (complex) scalars.push_back(value.imag());
    }
  }
  // Read back, since GCC 12 can drop the rounding from a complex double that goes to float and
  // back.
  for (std::size_t i = 0; i < matrix.images.size(); ++i) {
    matrix.images[i % matrix.columns * matrix.rows + i / matrix.columns] =
        complex ? Complex(scalars[2 * i], scalars[2 * i + 1]) : Complex(scalars[i]);
  }
  const HostInput input(std::as_bytes(std::span(scalars)),
                        {ElementTraits<Real>::type.scalar, complex});
  return fit(engine, input, matrix.rows, matrix.columns, options);
}

}  // namespace

Matrix tabulate(std::size_t rows, std::size_t columns,
                const std::function<Complex(std::size_t, std::size_t)>& entry) {
  Matrix matrix{rows, columns, {}};
  for (std::size_t i = 0; i < rows * columns; ++i)
    matrix.images.push_back(entry(i % rows, i / rows));
  return matrix;
}

Matrix identity(std::size_t size) {
  return tabulate(size, size, [](auto row, auto column) { return row == column ? 1.0 : 0.0; });
}

Matrix gaussian(std::size_t rows, std::size_t columns, bool complex) {
  std::mt19937 generator(1);
  std::normal_distribution<double> normal;
  return tabulate(rows, columns, [&](auto, auto) {
    return Complex{normal(generator), complex ? normal(generator) : 0};
  });
}

Matrix dft_matrix(std::size_t size) {
  return {size, size, reference::dft(identity(size).images, {size, size}, {1})};
}

Matrix dct_matrix(std::size_t size, int type) {
  return {size, size, reference::dct(identity(size).images, {size, size}, {1}, type)};
}

Matrix matrix_of(const Factors& factors) {
  const Butterfly& layer = factors.layer;
  Signal twiddle;
  for (auto part = factors.twiddle.begin(); part != factors.twiddle.end(); ++part) {
    twiddle.emplace_back(*part);
    if (layer.complex) twiddle.back().imag(*++part);
  }
  return {layer.out_size.value_or(layer.in_size), layer.in_size,
          reference::butterfly<double>({layer, twiddle}, identity(layer.in_size).images)};
}

Matrix random_butterfly(const Butterfly& layer) {
  return matrix_of(initialize(layer, Init::randn, 7));
}

Matrix noisy(Matrix matrix, double noise) {
  const Signal added = gaussian(matrix.rows, matrix.columns).images;
  const double scale = noise * norm_of(matrix.images) / norm_of(added);
  for (std::size_t i = 0; i < added.size(); ++i) matrix.images[i] += scale * added[i];
  return matrix;
}

Fit checked_fit(const Matrix& matrix, const FitOptions& options, Scalar scalar) {
  Matrix given = matrix;
  Fit result =
      scalar == Scalar::f64 ? fit_as<double>(given, options) : fit_as<float>(given, options);
  CHECK(result.factors.layer.scalar == scalar);
  CHECK(result.error <= result.closed_form_error);
  CHECK(result.steps <= options.steps);

  Factors saved = result.factors;
  if (scalar == Scalar::f32) {
    for (double& weight : saved.twiddle) weight = static_cast<float>(weight);
  }
  Signal difference = matrix_of(saved).images;
  REQUIRE(difference.size() == given.images.size());
  for (std::size_t i = 0; i < difference.size(); ++i) difference[i] -= given.images[i];
  const double norm = norm_of(given.images);
  CHECK(std::abs(norm_of(difference) - result.error * norm) <= 1e-13 * norm);
  return result;
}

}  // namespace papilio::test
