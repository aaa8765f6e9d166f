// Paley's two constructions of Hadamard matrices. Both start from the squares of a finite field of
// q elements: the first gives the order q + 1 where q = 3 mod 4, and the second 2(q + 1) where
// q = 1 mod 4.

#include "plan/paley.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include <fmt/core.h>

#include <papilio/error.hpp>
#include <papilio/problems.hpp>

#include "plan/arithmetic.hpp"
#include "plan/check_range.hpp"

namespace papilio {
namespace detail {
namespace {

constexpr std::size_t max_order = 4096;

/// The field of q = p^k elements. An element is a polynomial whose coefficients are its k digits
/// in base p.
class Field {
 public:
  explicit Field(std::size_t size) : size_(size), prime_(prime_factors(size).front()) {
    for (std::size_t remainder = 1; !label_squares(remainder); ++remainder) {
    }
  }

  /// 0 if the elements are equal, 1 if their difference is a square, and otherwise -1.
  int character_of_difference(std::size_t a, std::size_t b) const {
    return characters_[add_multiple(a, prime_ - 1, b)];
  }

 private:
  /// a + factor * b
  std::size_t add_multiple(std::size_t a, std::size_t factor, std::size_t b) const {
    std::size_t sum = 0;
    for (std::size_t place = 1; place < size_; place *= prime_) {
      sum += (a / place + factor * (b / place)) % prime_ * place;
    }
    return sum;
  }

  /// Tries the rule x^k = remainder. It makes a field if the powers of x are then all the elements
  /// but zero, and the even powers are the squares.
  bool label_squares(std::size_t remainder) {
    characters_.assign(size_, 0);
    std::size_t power = 1;
    for (std::size_t exponent = 0; exponent < size_ - 1; ++exponent) {
      if (characters_[power] != 0) return false;
      characters_[power] = exponent % 2 == 0 ? 1 : -1;
      power = add_multiple(power * prime_ % size_, power * prime_ / size_, remainder);
    }
    return power == 1;
  }

  std::size_t size_;
  std::size_t prime_;
  std::vector<int> characters_;
};

bool is_prime_power(std::size_t n) {
  const Sizes primes = prime_factors(n);
  return !primes.empty() && primes.front() == primes.back();
}

bool suits_first(std::size_t order) { return order % 4 == 0 && is_prime_power(order - 1); }
bool suits_second(std::size_t order) { return order % 8 == 4 && is_prime_power(order / 2 - 1); }

/// The least order that doubles to `size`, and is 1 or suits a construction.
std::optional<std::size_t> least_order(std::size_t size, std::size_t limit) {
  if (size == 0) return std::nullopt;
  for (std::size_t order = size >> std::countr_zero(size); order <= std::min(size, limit);
       order *= 2) {
    if (order == 1 || suits_first(order) || suits_second(order)) return order;
  }
  return std::nullopt;
}

int sylvester_entry(std::size_t row, std::size_t column) {
  return std::popcount(row & column) % 2 == 0 ? 1 : -1;
}

/// Lists entry(row, column), row by row.
template <typename Entry>
std::vector<std::int8_t> tabulate(std::size_t order, const Entry& entry) {
  std::vector<std::int8_t> matrix(order * order);
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    matrix[i] = static_cast<std::int8_t>(entry(i / order, i % order));
  }
  return matrix;
}

std::vector<std::int8_t> paley_matrix(std::size_t order) {
  if (order == 1) return {1};
  const bool first = suits_first(order);
  const Field field(first ? order - 1 : order / 2 - 1);
  // Off its diagonal of zeros: antisymmetric for the first construction, symmetric for the second.
  const auto conference_entry = [&](std::size_t row, std::size_t column) {
    if (row == 0) return 1;
    if (column == 0) return first ? -1 : 1;
    return field.character_of_difference(row - 1, column - 1);
  };
  return tabulate(order, [&](std::size_t row, std::size_t column) {
    if (first) return row == column ? 1 : conference_entry(row, column);
    // A zero becomes [[1, -1], [-1, -1]], and a sign that multiple of [[1, 1], [1, -1]].
    if (row / 2 == column / 2) return row % 2 == 0 && column % 2 == 0 ? 1 : -1;
    return conference_entry(row / 2, column / 2) * sylvester_entry(row % 2, column % 2);
  });
}

}  // namespace

std::optional<std::size_t> least_outer_order(std::size_t size) {
  return least_order(size, max_outer_order);
}

}  // namespace detail

std::vector<std::int8_t> hadamard_matrix(std::size_t order) {
  using namespace detail;
  check_range("order", order, 1, max_order);
  const std::optional<std::size_t> least = least_order(order, max_order);
  if (!least) {
    throw Unsupported(
        fmt::format("Paley's constructions give no Hadamard matrix of order {}", order));
  }
  // Doubling on the inside, so that this is the matrix of the default transform of that size.
  const std::vector<std::int8_t> outer = paley_matrix(*least);
  const std::size_t run = order / *least;
  return tabulate(order, [&](std::size_t row, std::size_t column) {
    return outer[row / run * *least + column / run] * sylvester_entry(row % run, column % run);
  });
}

}  // namespace papilio
