#include <algorithm>
#include <cmath>

#include "reference/half.hpp"
#include "reference/reference.hpp"

namespace papilio::reference {
namespace {

bool has_only_small_factors(std::size_t length) {
  for (const std::size_t prime : {2, 3, 5, 7, 11, 13}) {
    while (length > 1 && length % prime == 0) length /= prime;
  }
  return length == 1;
}

/// What one store adds to the rounding of the arithmetic.
double storage_roundoff(Scalar scalar) {
  if (scalar == Scalar::f16) return Half::roundoff;
  return scalar == Scalar::bf16 ? BrainHalf::roundoff : 0;
}

}  // namespace

template <typename Real>
double relative_error(const Signal<Real>& actual, const Signal<Real>& expected) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (actual.size() != expected.size()) return infinity;
  Real difference = 0;
  Real energy = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    difference += std::norm(actual[i] - expected[i]);
    energy += std::norm(expected[i]);
  }
  if (difference == 0) return 0;
  const auto error = static_cast<double>(std::sqrt(difference / energy));
  return std::fmin(error, infinity);  // fmin passes over a NaN.
}

template double relative_error(const Signal<double>&, const Signal<double>&);
template double relative_error(const Signal<long double>&, const Signal<long double>&);

double error_bound(double roundoff, std::size_t length) {
  const double stages = std::max(std::log2(static_cast<double>(length)), 4.0);
  return (has_only_small_factors(length) ? 1.5 : 3.0) * roundoff * std::sqrt(stages);
}

double error_bound(Scalar scalar, std::size_t length, Basis basis, std::size_t passes) {
  const double roundoff = scalar == Scalar::f64 ? unit_roundoff<double> : unit_roundoff<float>;
  const double stages = std::max(std::log2(static_cast<double>(length)), 4.0);
  const bool narrow = basis == Basis::exponential && has_only_small_factors(length);
  return (narrow ? 1.5 : 3.0) * roundoff * std::sqrt(stages) +
         static_cast<double>(passes) * storage_roundoff(scalar);
}

}  // namespace papilio::reference
