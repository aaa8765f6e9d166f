#include "codegen/table.hpp"

#include <cmath>
#include <numbers>

#include "plan/arithmetic.hpp"

namespace papilio::detail {

std::complex<long double> root_of_unity(std::size_t k, std::size_t n) {
  // Whole quarter turns are exact, and what is left is a small angle.
  k %= n;
  const std::size_t quarters = (8 * k + n) / (2 * n);
  const long double rest = static_cast<long double>(4 * k) - static_cast<long double>(quarters * n);
  const long double angle =
      -std::numbers::pi_v<long double> / 2 * rest / static_cast<long double>(n);
  std::complex root(std::cos(angle), std::sin(angle));
  for (std::size_t turn = 0; turn < quarters; ++turn) root = {root.imag(), -root.real()};
  return root;
}

void Bytes::put_real(long double value, Scalar scalar) {
  if (scalar == Scalar::f64) {
    put(static_cast<double>(value));
  } else {
    put(static_cast<float>(value));
  }
}

void Bytes::align(std::size_t bytes) { data_.resize(round_up(data_.size(), bytes)); }

}  // namespace papilio::detail
