#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace papilio::detail {

using Sizes = std::vector<std::size_t>;

constexpr std::size_t ceil_div(std::size_t a, std::size_t b) { return (a + b - 1) / b; }
constexpr std::size_t round_up(std::size_t a, std::size_t b) { return ceil_div(a, b) * b; }

std::size_t product(std::span<const std::size_t> sizes);

/// In ascending order, with repeats.
Sizes prime_factors(std::size_t n);

/// What is left of n without its prime factors up to `largest`.
std::size_t rough_part(std::size_t n, std::size_t largest);

/// In ascending order, 1 and n included.
Sizes divisors(std::size_t n);

/// The weight of each digit of a mixed-radix number whose first digit is the lowest, or the
/// highest.
Sizes rising_weights(const Sizes& radices);
Sizes falling_weights(const Sizes& radices);

/// The fewest and most even factors of `length`, smallest first. Only a prime exceeds `max_radix`.
Sizes choose_radices(std::size_t length, std::size_t max_radix);

}  // namespace papilio::detail
