#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <vector>

#include <doctest/doctest.h>

#include <papilio/papilio.hpp>

#include "reference/reference.hpp"

#define CHECK_REFUSED(expression, cause) \
  CHECK_THROWS_WITH_AS((void)(expression), doctest::Contains(cause), papilio::InvalidArgument)

namespace papilio::test {

using Number = std::complex<long double>;
using Numbers = reference::Signal<long double>;

inline Numbers numbers(const std::vector<double>& scalars, bool complex) {
  if (!complex) return reference::widen<long double>(scalars);
  Numbers result;
  for (std::size_t i = 0; i < scalars.size(); i += 2) {
    result.emplace_back(scalars[i], scalars[i + 1]);
  }
  return result;
}

template <typename Entry>
Numbers matrix_of(std::size_t rows, std::size_t columns, const Entry& entry) {
  Numbers matrix;
  for (std::size_t r = 0; r < rows; ++r) {
    for (std::size_t c = 0; c < columns; ++c) matrix.emplace_back(entry(r, c));
  }
  return matrix;
}

inline Numbers identity(std::size_t size) {
  return matrix_of(size, size, [](std::size_t r, std::size_t c) { return r == c; });
}

inline void check_close(const Numbers& actual, const Numbers& expected, double bound = 1e-15) {
  CHECK(reference::relative_error(actual, expected) <= bound);
}

inline std::vector<std::size_t> shuffled(std::size_t size) {
  std::vector<std::size_t> permutation(size);
  std::iota(permutation.begin(), permutation.end(), 0);
  std::ranges::shuffle(permutation, std::mt19937(size));
  return permutation;
}

inline std::vector<double> random_scalars(std::size_t count) {
  std::mt19937 generator(count);
  std::vector<double> values(count);
  for (double& value : values) value = std::uniform_real_distribution(-1.0, 1.0)(generator);
  return values;
}

}  // namespace papilio::test
