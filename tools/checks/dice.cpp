#include "checks/dice.hpp"

#include <numeric>
#include <utility>

namespace papilio::checks {
namespace {

bool is_prime(std::size_t number) {
  for (std::size_t factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) return false;
  }
  return true;
}

}  // namespace

std::size_t Dice::any_length(std::size_t most) { return most - below((most + 1) / 2); }

std::size_t Dice::prime_length(std::size_t most) {
  std::size_t length = any_length(most);
  while (!is_prime(length)) --length;
  return length;
}

std::size_t Dice::smooth_length(std::size_t most) {
  std::size_t length = 1;
  while (2 * length <= most) {
    const auto factor = pick<std::size_t>({2, 2, 2, 3, 3, 5, 7, 11, 13});
    if (length * factor <= most) length *= factor;
  }
  return length;
}

std::vector<std::size_t> Dice::permutation(std::size_t size) {
  std::vector<std::size_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = size; i > 1; --i) std::swap(order[i - 1], order[below(i)]);
  return order;
}

std::vector<std::int8_t> Dice::signs(std::size_t count) {
  std::vector<std::int8_t> drawn(count);
  for (std::int8_t& sign : drawn) sign = one_in(2) ? 1 : -1;
  return drawn;
}

}  // namespace papilio::checks
