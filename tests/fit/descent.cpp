#include <algorithm>
#include <functional>

#include "matrices.hpp"

namespace papilio::test {
namespace {

TEST_CASE("descent finds a DCT in two real blocks, which no closed form does") {
  const Fit result =
      checked_fit(dct_matrix(16), {.blocks = 2, .complex = false, .tolerance = 1e-5});
  CHECK(result.closed_form_error > 0.1);
  CHECK(result.error <= 1e-5);
  CHECK(result.steps < FitOptions{}.steps);
}

TEST_CASE("descent recovers wide and tall layers near an FFT, through their permutations") {
  const Butterfly wide{.in_size = 8,
                       .out_size = 5,
                       .blocks = 2,
                       .complex = true,
                       .input_permutation = {0, 4, 2, 6, 1, 5, 3, 7}};
  const Butterfly tall{
      .in_size = 8,
      .out_size = 16,
      .blocks = 2,
      .stride = Stride::decreasing,
      .complex = true,
      .output_permutation = {0, 4, 2, 6, 1, 5, 3, 7, 8, 12, 10, 14, 9, 13, 11, 15}};
  for (const Butterfly& layer : {wide, tall}) {
    Factors factors = initialize(layer, Init::fft_no_br);
    const std::vector<double> noise = initialize(layer).twiddle;
    for (std::size_t i = 0; i < noise.size(); ++i) factors.twiddle[i] += 0.01 * noise[i];
    const Fit result =
        checked_fit(matrix_of(factors), {.blocks = 2, .stride = layer.stride}, Scalar::f32);
    CHECK(result.factors.layer == layer);
    CHECK(result.error < result.closed_form_error / 10);
  }
}

TEST_CASE("descent leaves real weights for complex ones, and repeats for a seed") {
  const Matrix matrix = gaussian(30, 30);
  std::vector<double> errors;
  FitOptions options{.blocks = 1, .complex = true, .steps = 110};
  const Fit first = checked_fit(matrix, options);
  CHECK(first.steps == 110);
  CHECK(first.error < 0.85 * first.closed_form_error);

  options.progress = [&](std::size_t, double error) { errors.push_back(error); };
  CHECK(checked_fit(matrix, options).factors == first.factors);
  CHECK(std::ranges::is_sorted(errors, std::greater{}));
  CHECK(errors.back() == doctest::Approx(first.error));

  options.seed = 1;
  CHECK(checked_fit(matrix, options).factors != first.factors);
}

TEST_CASE("descent that diverges gives up and keeps the closed form") {
  const Matrix matrix = gaussian(30, 30);
  const Fit result = checked_fit(matrix, {.blocks = 1, .complex = true, .rate = 1000});
  CHECK(result.steps < FitOptions{}.steps);
  CHECK(result.factors == checked_fit(matrix, {.blocks = 1, .complex = true, .steps = 0}).factors);
}

TEST_CASE("descent goes past the precision of f32 where the matrix and the device do") {
  if (!find_device().limits.fp64) return;
  const Fit result = checked_fit(
      gaussian(4, 4), {.blocks = 3, .complex = false, .tolerance = 1e-10, .steps = 5000});
  CHECK(result.error <= 1e-10);
}

}  // namespace
}  // namespace papilio::test
