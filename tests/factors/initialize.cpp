#include "matrices.hpp"

namespace papilio::test {
namespace {

template <typename Function>
double mean(const std::vector<double>& values, const Function& function) {
  return std::transform_reduce(values.begin(), values.end(), 0.0, std::plus{}, function) /
         static_cast<double>(values.size());
}

double moment(const std::vector<double>& values, int power) {
  return mean(values, [&](double value) { return std::pow(value, power); });
}

// The layers below have 100,000 scalars or more, which puts these bounds at 4 standard errors.
void check_moments(const std::vector<double>& values, double variance, double kurtosis) {
  CHECK(std::abs(moment(values, 1)) < 0.013 * std::sqrt(variance));
  CHECK(std::abs(moment(values, 2) / variance - 1) < 0.02);
  CHECK(std::abs(moment(values, 4) / (variance * variance) / kurtosis - 1) < 0.04);
}

TEST_CASE("randn is normal, with half a unit of variance in each entry") {
  check_moments(initialize(Butterfly{.in_size = 8192}).twiddle, 0.5, 3);
  check_moments(initialize(Butterfly{.in_size = 8192, .complex = true}).twiddle, 0.25, 3);
}

TEST_CASE("ortho is uniform among the orthogonal or unitary matrices") {
  for (const bool complex : {false, true}) {
    const Factors factors =
        initialize(Butterfly{.in_size = 16384, .complex = complex}, Init::ortho);
    // Those of one coordinate on a circle, or on a sphere in four dimensions.
    check_moments(factors.twiddle, complex ? 0.25 : 0.5, complex ? 2 : 1.5);

    const Numbers entries = numbers(factors.twiddle, complex);
    long double worst = 0;
    Number determinants;
    for (const Number* m = entries.data(); m != entries.data() + entries.size(); m += 4) {
      worst = std::max({worst, std::abs(norm(m[0]) + norm(m[1]) - 1),
                        std::abs(norm(m[2]) + norm(m[3]) - 1),
                        std::abs(m[0] * conj(m[2]) + m[1] * conj(m[3]))});
      determinants += m[0] * m[3] - m[1] * m[2];
    }
    CHECK(worst < 2e-15);
    CHECK(std::abs(determinants) < 4 * std::sqrt(entries.size() / 4));
  }
}

TEST_CASE("the bias is uniform within one over the root of in_size") {
  const Factors factors = initialize(
      Butterfly{.in_size = 4, .out_size = 25000, .complex = true, .bias = true, .groups = 2},
      Init::identity);
  CHECK(factors.bias.size() == 100000);
  CHECK(mean(factors.bias, [](double value) { return std::abs(value) < 0.5; }) == 1);
  check_moments(factors.bias, 0.25 / 3, 1.8);
}

TEST_CASE("identity passes the input through") {
  CHECK(numbers(to_dense(initialize(Butterfly{.in_size = 12, .blocks = 2}, Init::identity)),
                false) == identity(12));
}

TEST_CASE("the FFT initialisations lack only the bit reversal, in every group") {
  for (const Stride stride : {Stride::increasing, Stride::decreasing}) {
    for (const auto& [init, direction] : {std::pair{Init::fft_no_br, Direction::forward},
                                          std::pair{Init::ifft_no_br, Direction::inverse}}) {
      const Factors fft = fft_factors(16, direction, Norm::ortho, stride);
      Butterfly layer = fft.layer;
      layer.blocks = 3;
      layer.groups = 2;
      const std::vector<double> one = to_dense(fft);
      std::vector<double> both = one;
      both.insert(both.end(), one.begin(), one.end());
      CHECK(to_dense(initialize(layer, init)) == both);
    }
  }
  CHECK_REFUSED(initialize(Butterfly{.in_size = 16}, Init::fft_no_br), "complex");
}

TEST_CASE("a seed always gives the same values, and another gives others") {
  const Butterfly layer{.in_size = 2, .bias = true};
  const Factors factors = initialize(layer, Init::randn, 7);
  CHECK(factors.twiddle == std::vector{0.722482141420233, 0.5838714253526613, 1.0279006939236808,
                                       0.15439451661779252});
  CHECK(factors.bias == std::vector{-0.14503402924827896, -0.2707812857504083});
  CHECK(initialize(layer, Init::randn, 8).twiddle != factors.twiddle);
}

TEST_CASE("a twiddle past the limit is refused before it is allocated") {
  CHECK_REFUSED(initialize(Butterfly{.in_size = 1 << 20, .blocks = 64}), "too large");
}

}  // namespace
}  // namespace papilio::test
