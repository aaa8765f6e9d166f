#include <bit>

#include "matrices.hpp"

namespace papilio::test {
namespace {

/// Checks that the fit is exact with no descent, and returns its layer.
Butterfly exact_layer(const Matrix& matrix, const FitOptions& options = {}) {
  const Fit result = checked_fit(matrix, options);
  CHECK(result.error < 1e-12);
  CHECK(result.steps == 0);
  return result.factors.layer;
}

Matrix transposed(const Matrix& matrix) {
  return tabulate(matrix.columns, matrix.rows, [&](auto i, auto j) { return matrix.at(j, i); });
}

double sylvester(std::size_t row, std::size_t column) {
  return std::popcount(row & column) % 2 == 0 ? 1 : -1;
}

TEST_CASE("random butterflies come back with their own settings") {
  for (const Stride stride : {Stride::increasing, Stride::decreasing}) {
    for (const bool complex : {false, true}) {
      for (const auto& [in, out] : {std::pair{64UL, 64UL}, {50, 37}, {20, 70}, {100, 9}}) {
        const Butterfly layer{.in_size = in,
                              .out_size = out,
                              .stride = stride,
                              .scalar = Scalar::f64,
                              .complex = complex};
        CAPTURE(layer.in_size);
        CHECK(exact_layer(random_butterfly(layer)) == layer);
      }
    }
  }
}

TEST_CASE("the real part of a random complex butterfly is exact") {
  for (const Stride stride : {Stride::increasing, Stride::decreasing}) {
    for (const auto& [in, out] : {std::pair{128UL, 128UL}, {50, 37}, {32, 96}}) {
      const Butterfly layer{.in_size = in,
                            .out_size = out,
                            .stride = stride,
                            .scalar = Scalar::f64,
                            .complex = true,
                            .real_input = true,
                            .real_output = true};
      CAPTURE(layer.in_size);
      CHECK(exact_layer(random_butterfly(layer)) == layer);
    }
  }
}

TEST_CASE("the DFT and the Hadamard matrix of 1024 are exact to the rounding of f32") {
  for (const Matrix& matrix : {dft_matrix(1024), tabulate(1024, 1024, sylvester)}) {
    const Fit result = checked_fit(matrix, {}, Scalar::f32);
    CHECK(result.error < 1e-6);
    CHECK(result.steps == 0);
  }
}

TEST_CASE("the DFT's bit reversal goes on the side that the stride needs") {
  const Matrix dft = dft_matrix(8);
  const std::vector<std::size_t> reversal{0, 4, 2, 6, 1, 5, 3, 7};
  CHECK(exact_layer(dft).input_permutation == reversal);
  CHECK(exact_layer(dft, {.stride = Stride::decreasing}).output_permutation == reversal);

  const Fit plain = checked_fit(dft, {.blocks = 1, .permute = false, .steps = 0});
  CHECK(plain.error > 0.1);
  CHECK(plain.factors.layer.input_permutation.empty());
  CHECK(plain.factors.layer.output_permutation.empty());
}

TEST_CASE("cosine, sine and Hartley transforms are exact in one block") {
  for (const std::size_t size : {16, 128}) {
    CAPTURE(size);
    for (const int type : {2, 3, 4}) {
      CAPTURE(type);
      CHECK(exact_layer(dct_matrix(size, type)).blocks == 1);
      const Matrix dst{size, size, reference::dst(identity(size).images, {size, size}, {1}, type)};
      CHECK(exact_layer(dst).blocks == 1);
    }
    Matrix hartley = dft_matrix(size);
    for (Complex& value : hartley.images) value = value.real() - value.imag();
    CHECK(exact_layer(hartley).blocks == 1);
  }
}

TEST_CASE("Walsh's order, Haar's wavelet and any permutation are exact with real weights") {
  constexpr std::size_t size = 32;
  const Matrix walsh = tabulate(size, size, [](std::size_t row, std::size_t column) {
    // Row r changes sign r times: it multiplies the square waves that its Gray code names.
    double value = 1;
    for (std::size_t code = row ^ (row / 2), half = size / 2; code != 0; code /= 2, half /= 2) {
      if (code % 2 == 1 && (column & half) != 0) value = -value;
    }
    return value;
  });
  const Matrix haar = tabulate(size, size, [](std::size_t row, std::size_t column) {
    if (row == 0) return 1.0;
    const std::size_t support = size / std::bit_floor(row);
    if (column / support != row - std::bit_floor(row)) return 0.0;
    return column % support < support / 2 ? 1.0 : -1.0;
  });
  const Matrix shuffle = tabulate(37, 37, [](std::size_t row, std::size_t column) {
    return column == (10 * row + 3) % 37 ? 1.0 + static_cast<double>(row) : 0.0;
  });
  for (const Matrix& matrix : {walsh, haar, transposed(haar), shuffle}) {
    CHECK_FALSE(exact_layer(matrix).complex);
  }
}

TEST_CASE("circulant and Toeplitz matrices are exact in two blocks") {
  for (const bool complex : {false, true}) {
    const Signal values = gaussian(200, 1, complex).images;
    const Matrix circulant = tabulate(64, 64, [&](auto i, auto j) { return values[(i - j) % 64]; });
    CHECK(exact_layer(circulant).blocks == 2);
    CHECK(exact_layer(circulant, {.blocks = 3}).blocks == 3);
    CHECK(checked_fit(circulant, {.blocks = 1, .steps = 0}).factors.layer.blocks == 1);

    const Matrix toeplitz = tabulate(60, 50, [&](auto i, auto j) { return values[50 + i - j]; });
    CHECK(exact_layer(toeplitz).width == 128);
    CHECK(twiddle_shape(checked_fit(toeplitz, {.width = 64, .steps = 0}).factors.layer)[3] == 32);
  }
}

TEST_CASE("noise costs no more than its own size, or little more") {
  const Butterfly real_part{.in_size = 64, .complex = true, .real_output = true};
  CHECK(checked_fit(noisy(dft_matrix(64), 0.01), {.steps = 0}).error < 0.01);
  CHECK(checked_fit(noisy(dct_matrix(64), 0.01), {.steps = 0}).error < 0.011);
  CHECK(checked_fit(noisy(random_butterfly(real_part), 0.01), {.steps = 0}).error < 0.02);
}

TEST_CASE("a matrix with no structure gets the smallest layer, unless another is asked for") {
  const Matrix matrix = gaussian(128, 128);
  CHECK(checked_fit(matrix, {.steps = 0}).factors.layer ==
        Butterfly{.in_size = 128, .out_size = 128, .scalar = Scalar::f64});
  CHECK(checked_fit(matrix, {.complex = true, .steps = 0}).factors.layer.real_output);
  CHECK_FALSE(checked_fit(dct_matrix(32), {.complex = false, .steps = 0}).factors.layer.complex);
}

TEST_CASE("a wider layer holds some columns of a larger butterfly") {
  const Matrix matrix =
      random_butterfly({.in_size = 16, .out_size = 64, .stride = Stride::decreasing, .width = 64});
  CHECK(exact_layer(matrix, {.width = 64}).width == 64);
}

TEST_CASE("zeros, single rows and one or two columns are exact") {
  exact_layer(tabulate(5, 9, [](auto, auto) { return 0.0; }));
  exact_layer(gaussian(1, 1000));
  exact_layer(gaussian(1001, 2, true));
  exact_layer(gaussian(1, 1));
  exact_layer(gaussian(7, 1));
  for (const Matrix& whole : {dft_matrix(32), dct_matrix(32)}) {
    exact_layer(tabulate(32, 32, [&](auto i, auto j) { return i % 5 == 0 ? 0 : whole.at(i, j); }));
  }
}

TEST_CASE("the matrix's scale does not matter") {
  const Matrix dct = dct_matrix(16);
  for (const double scale : {1e-300, 1e300}) {
    exact_layer({16, 16, reference::scaled(dct.images, scale)});
  }
  for (const double scale : {1e-36, 1e38}) {
    CHECK(checked_fit({16, 16, reference::scaled(dct.images, scale)}, {}, Scalar::f32).error <
          1e-6);
  }
}

}  // namespace
}  // namespace papilio::test
