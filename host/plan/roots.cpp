#include "plan/roots.hpp"

#include <bit>
#include <cmath>
#include <numbers>

namespace papilio::detail {

Precise root_of_unity(std::size_t k, std::size_t n) {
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

Roots::Roots(std::size_t n) : fine_bits_(std::bit_width(n) / 2) {
  const std::size_t step = std::size_t{1} << fine_bits_;
  for (std::size_t k = 0; k < step; ++k) fine_.push_back(root_of_unity(k, n));
  for (std::size_t k = 0; k < n; k += step) coarse_.push_back(root_of_unity(k, n));
}

}  // namespace papilio::detail
