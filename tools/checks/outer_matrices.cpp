#include "checks/outer_matrices.hpp"

#include <array>

#include <papilio/problems.hpp>

namespace papilio::checks {
namespace {

/// Williamson's array of four symmetric circulants of order 43. Entry 3^e of each one's first row
/// is -1 where bit e mod 7 of its mask is set.
std::vector<std::int8_t> williamson_172() {
  constexpr std::size_t prime = 43;
  constexpr std::array masks{0x19U, 0x07U, 0x4dU, 0x2cU};
  constexpr std::array signs{1, 1, 1, 1, -1, 1, -1, 1, -1, 1, 1, -1, -1, -1, 1, 1};
  std::array<std::size_t, prime> exponents{};
  for (std::size_t e = 0, power = 1; e < prime - 1; ++e, power = power * 3 % prime)
    exponents.at(power) = e;

  std::vector<std::int8_t> matrix;
  for (std::size_t row = 0; row < 4 * prime; ++row) {
    for (std::size_t column = 0; column < 4 * prime; ++column) {
      const std::size_t shift = (column + prime - row % prime) % prime;
      const unsigned mask = masks.at(row / prime ^ column / prime);
      const bool negative = shift != 0 && (mask >> exponents.at(shift) % 7 & 1) != 0;
      matrix.push_back(negative == (signs.at(row / prime * 4 + column / prime) < 0) ? 1 : -1);
    }
  }
  return matrix;
}

}  // namespace

std::vector<std::int8_t> random_outer(Dice& dice, std::size_t order) {
  const std::vector<std::int8_t> known = order == 172 ? williamson_172() : hadamard_matrix(order);
  const std::vector<std::int8_t> signs = dice.signs(order);
  std::vector<std::int8_t> matrix;
  for (const std::size_t row : dice.permutation(order)) {
    for (std::size_t column = 0; column < order; ++column) {
      matrix.push_back(known[row * order + column] == signs[column] ? 1 : -1);
    }
  }
  return matrix;
}

}  // namespace papilio::checks
