#include <bit>

#include "matrices.hpp"

namespace papilio::test {
namespace {

void check_fft(std::size_t size, Direction direction, Norm norm) {
  const auto sign =
      direction == Direction::forward ? reference::Sign::forward : reference::Sign::inverse;
  const Numbers expected = reference::scaled(
      reference::dft(identity(size), {size, size}, {0}, sign), norm_factor(norm, sign, size));
  for (const Stride stride : {Stride::increasing, Stride::decreasing}) {
    const Factors factors = fft_factors(size, direction, norm, stride);
    CHECK(factors.layer.stride == stride);
    check_close(numbers(to_dense(factors), true), expected);
  }
}

TEST_CASE("fft_factors is the DFT matrix, in either form and direction and with every norm") {
  for (const std::size_t size : {2, 4, 8, 128}) {
    for (const Norm norm : {Norm::backward, Norm::ortho, Norm::forward}) {
      CAPTURE(size);
      check_fft(size, Direction::forward, norm);
      check_fft(size, Direction::inverse, norm);
    }
  }
}

TEST_CASE("hadamard_factors is Sylvester's matrix") {
  const Numbers expected = matrix_of(
      64, 64, [](std::size_t r, std::size_t c) { return std::popcount(r & c) % 2 ? -1 : 1; });
  for (const Stride stride : {Stride::increasing, Stride::decreasing}) {
    const auto dense = [&](Norm norm) {
      return numbers(to_dense(hadamard_factors(64, norm, stride)), false);
    };
    CHECK(dense(Norm::backward) == expected);
    CHECK(dense(Norm::forward) == reference::scaled(expected, 1.0L / 64));
    check_close(dense(Norm::ortho), reference::scaled(expected, 1.0L / 8));
  }
}

TEST_CASE("circulant_factors has the given first column, at any length") {
  for (const std::size_t size : {1, 2, 3, 4, 5, 7, 16, 17, 100}) {
    CAPTURE(size);
    const auto circulant = [&](const Numbers& column) {
      return matrix_of(size, size,
                       [&](std::size_t r, std::size_t c) { return column[(r + size - c) % size]; });
    };
    const std::vector<double> real = random_scalars(size);
    check_close(numbers(to_dense(circulant_factors(real)), false), circulant(numbers(real, false)),
                2e-15);
    const Numbers complex = numbers(random_scalars(2 * size), true);
    check_close(numbers(to_dense(circulant_factors(reference::widen<double>(complex))), true),
                circulant(complex), 2e-15);
  }
}

bool gathers(const std::vector<std::size_t>& permutation) {
  const std::size_t size = permutation.size();
  return numbers(to_dense(permutation_factors(permutation)), false) ==
         matrix_of(size, size, [&](std::size_t r, std::size_t c) { return c == permutation[r]; });
}

TEST_CASE("permutation_factors routes every permutation of up to 7 items, and long ones") {
  for (std::size_t size = 1; size <= 7; ++size) {
    std::vector<std::size_t> permutation(size);
    std::iota(permutation.begin(), permutation.end(), 0);
    do {
      REQUIRE(gathers(permutation));
    } while (std::ranges::next_permutation(permutation).found);
  }
  for (const std::size_t size : {8, 33, 256, 300}) CHECK(gathers(shuffled(size)));
}

TEST_CASE("constructors refuse what has no factors") {
  using Indices = std::vector<std::size_t>;
  CHECK_REFUSED(fft_factors(12), "power of two");
  CHECK_REFUSED(fft_factors(std::size_t{1} << 40), "must be from");
  CHECK_REFUSED(hadamard_factors(0), "must be from");
  CHECK_REFUSED(circulant_factors(std::vector<double>{}), "must be from");
  CHECK_REFUSED(permutation_factors(Indices{0, 2, 2}), "permutation");
  CHECK_REFUSED(permutation_factors(Indices{0, 1, 3}), "permutation");
}

}  // namespace
}  // namespace papilio::test
