#include "plan/arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>

namespace papilio::detail {
namespace {

/// Of the ways to write `length` with `count` rising factors, the one that ends lowest.
std::optional<Sizes> even_factors(std::size_t length, std::size_t count, std::size_t at_most,
                                  std::size_t max_radix) {
  if (count == 0) return length == 1 ? std::optional(Sizes{}) : std::nullopt;
  // The last factor is the largest, so it is at least their geometric mean.
  const auto mean = static_cast<std::size_t>(std::pow(length, 1 / static_cast<double>(count)));
  for (std::size_t last = std::max<std::size_t>(mean, 2); last <= at_most; ++last) {
    if (length % last != 0) continue;
    if (last > max_radix && prime_factors(last).size() > 1) continue;
    if (auto rest = even_factors(length / last, count - 1, last, max_radix)) {
      rest->push_back(last);
      return rest;
    }
  }
  return std::nullopt;
}

}  // namespace

std::size_t product(std::span<const std::size_t> sizes) {
  return std::reduce(sizes.begin(), sizes.end(), std::size_t{1}, std::multiplies{});
}

Sizes prime_factors(std::size_t n) {
  Sizes primes;
  for (std::size_t p = 2; p * p <= n; ++p) {
    for (; n % p == 0; n /= p) primes.push_back(p);
  }
  if (n > 1) primes.push_back(n);
  return primes;
}

std::size_t rough_part(std::size_t n, std::size_t largest) {
  for (std::size_t p = 2; p <= largest; ++p) {
    while (n % p == 0) n /= p;
  }
  return n;
}

Sizes divisors(std::size_t n) {
  Sizes found{1};
  std::size_t last_prime = 0;
  std::size_t without_prime = 0;
  for (const std::size_t prime : prime_factors(n)) {
    if (prime != last_prime) without_prime = found.size();
    last_prime = prime;
    const std::size_t end = found.size();
    for (std::size_t i = end - without_prime; i < end; ++i) found.push_back(found[i] * prime);
  }
  std::ranges::sort(found);
  return found;
}

Sizes rising_weights(const Sizes& radices) {
  Sizes weights(radices.size());
  std::exclusive_scan(radices.begin(), radices.end(), weights.begin(), std::size_t{1},
                      std::multiplies{});
  return weights;
}

Sizes falling_weights(const Sizes& radices) {
  Sizes weights(radices.size());
  std::exclusive_scan(radices.rbegin(), radices.rend(), weights.rbegin(), std::size_t{1},
                      std::multiplies{});
  return weights;
}

Sizes choose_radices(std::size_t length, std::size_t max_radix) {
  if (length == 1) return {1};
  const std::size_t at_most = std::max(max_radix, prime_factors(length).back());
  for (std::size_t count = 1;; ++count) {
    if (auto radices = even_factors(length, count, at_most, max_radix)) return *radices;
  }
}

}  // namespace papilio::detail
