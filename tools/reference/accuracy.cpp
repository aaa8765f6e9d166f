#include <algorithm>
#include <bit>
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

double arithmetic_roundoff(Scalar scalar) {
  return scalar == Scalar::f64 ? unit_roundoff<double> : unit_roundoff<float>;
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
  const double roundoff = arithmetic_roundoff(scalar);
  const double stages = std::max(std::log2(static_cast<double>(length)), 4.0);
  const bool narrow = basis == Basis::exponential && has_only_small_factors(length);
  return (narrow ? 1.5 : 3.0) * roundoff * std::sqrt(stages) +
         static_cast<double>(passes) * storage_roundoff(scalar);
}

double error_bound(const Hadamard& problem, std::size_t passes) {
  const std::size_t order = outer_order(problem);
  const std::size_t run = problem.group.value_or(problem.size) / order;
  // The partial sums of K terms have on average half the energy of the whole, so that their K - 1
  // roundings weigh as much as half as many stages.
  const double stages = std::countr_zero(run) + static_cast<double>(order - 1) / 2;
  return 1.5 * arithmetic_roundoff(problem.scalar) * std::sqrt(std::max(stages, 4.0)) +
         static_cast<double>(passes) * storage_roundoff(problem.scalar);
}

double error_bound(const Butterfly& layer, std::size_t passes) {
  // The promise is for the depth of three blocks of 64 values. The stages round independently, so
  // beyond it the error grows with the root of their number.
  constexpr double promised_stages = 18;
  const std::size_t width = layer.width.value_or(std::bit_ceil(layer.in_size));
  const auto stages = static_cast<double>(layer.blocks * std::countr_zero(width));
  const double promise = layer.scalar == Scalar::f64 ? 1e-14 : 1e-6;
  return promise * std::sqrt(std::max(stages / promised_stages, 1.0)) +
         static_cast<double>(passes) * storage_roundoff(layer.scalar);
}

double parameter_error_bound(const Butterfly& layer, std::size_t passes) {
  // Adding n random terms in the worst order, one by one, errs by about 0.3 * u * sqrt(n). That
  // takes over from the stages' error at 282 terms in f32.
  const auto terms = static_cast<double>(layer.batch * layer.columns);
  return std::max(error_bound(layer, 0), arithmetic_roundoff(layer.scalar) * std::sqrt(terms)) +
         storage_roundoff(layer.scalar) * std::sqrt(static_cast<double>(passes - 1));
}

}  // namespace papilio::reference
