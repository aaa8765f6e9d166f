#include <cmath>
#include <numbers>
#include <random>

#include <papilio/error.hpp>

#include "factors/fourier.hpp"
#include "factors/geometry.hpp"

namespace papilio {
namespace detail {
namespace {

/// The standard fixes its generators but not its distributions, and libraries round sines and
/// logarithms differently. So these values come from arithmetic and square roots alone.
class Random {
 public:
  explicit Random(std::uint64_t seed) : bits_(seed) {}

  /// Strictly between 0 and 1.
  double fraction() { return (static_cast<double>(bits_() >> 12) + 0.5) * 0x1p-52; }
  /// Strictly between -1 and 1, and never 0.
  double symmetric() { return 2 * fraction() - 1; }

  /// By the ratio of uniforms, in which the logarithm only accepts or rejects.
  double normal() {
    constexpr double reach = 0.8577638849607069;  // sqrt(2 / e), rounded up.
    while (true) {
      const double u = fraction();
      const double x = reach * symmetric() / u;
      if (x * x <= -4 * std::log(u)) return x;
    }
  }

  /// A point on the unit circle.
  Complex phase() {
    while (true) {
      const Complex point{symmetric(), symmetric()};
      const double square = point.real() * point.real() + point.imag() * point.imag();
      if (square <= 1) return point / std::sqrt(square);
    }
  }

 private:
  std::mt19937_64 bits_;
};

Matrix2 random_normal(Random& random, bool complex) {
  Matrix2 matrix;
  for (Complex& entry : matrix) {
    entry = complex ? Complex{random.normal(), random.normal()} / 2.0
                    : random.normal() / std::numbers::sqrt2;
  }
  return matrix;
}

Matrix2 random_orthogonal(Random& random) {
  const Complex turn = random.phase();
  const double sign = std::copysign(1.0, random.symmetric());
  return {sign * turn.real(), -sign * turn.imag(), turn.imag(), turn.real()};
}

Matrix2 random_unitary(Random& random) {
  const double share = random.fraction();
  const Complex a = std::sqrt(1 - share) * random.phase();
  const Complex b = std::sqrt(share) * random.phase();
  return unitary_matrix(random.phase(), a, b);
}

Factors fft_then_identities(const Butterfly& layer, Direction direction) {
  if (!layer.complex) throw InvalidArgument("init is an FFT, which needs a complex layer");
  const FftBlock fft(Geometry(layer).width, direction, Norm::ortho, layer.stride);
  return tabulate(layer,
                  [&](const Site& site) { return site.block == 0 ? fft(site) : identity_matrix; });
}

Factors initial_twiddle(const Butterfly& layer, Init init, Random& random) {
  switch (init) {
    case Init::randn:
      return tabulate(layer, [&](const Site&) { return random_normal(random, layer.complex); });
    case Init::ortho:
      return tabulate(layer, [&](const Site&) {
        return layer.complex ? random_unitary(random) : random_orthogonal(random);
      });
    case Init::identity:
      return tabulate(layer, [](const Site&) { return identity_matrix; });
    case Init::fft_no_br:
      return fft_then_identities(layer, Direction::forward);
    case Init::ifft_no_br:
      return fft_then_identities(layer, Direction::inverse);
  }
  throw InvalidArgument("init is not one of Init's values");
}

}  // namespace
}  // namespace detail

Factors initialize(const Butterfly& layer, Init init, std::uint64_t seed) {
  detail::Random random(seed);
  Factors factors = detail::initial_twiddle(layer, init, random);
  factors.bias.resize(detail::Geometry(layer).bias_scalars);
  const double root = std::sqrt(static_cast<double>(layer.in_size));
  for (double& value : factors.bias) value = random.symmetric() / root;
  return factors;
}

}  // namespace papilio
