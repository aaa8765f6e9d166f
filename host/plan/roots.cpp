#include "plan/roots.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "plan/arithmetic.hpp"

namespace papilio::detail {
namespace {

/// Without the checks for infinity that make std::complex's product slow.
template <typename Real>
std::complex<Real> times(std::complex<Real> a, std::complex<Real> b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// Stockham's FFT, one prime at a time, by the definition within each.
template <typename Real>
std::vector<Precise> dft_in(std::vector<Precise>& signal) {
  const std::size_t n = signal.size();
  const Roots roots(n);
  std::vector<std::complex<Real>> from(signal.begin(), signal.end());
  signal = std::vector<Precise>();  // These arrays can take gigabytes, so each goes when it can.
  std::vector<std::complex<Real>> to(n);
  std::size_t done = 1;
  for (const std::size_t prime : prime_factors(n)) {
    const std::size_t rest = n / done / prime;
    for (std::size_t k = 0; k < done * prime; ++k) {
      const std::complex<Real>* inputs = &from[k % done * prime * rest];
      std::complex<Real>* outputs = &to[k * rest];
      std::copy_n(inputs, rest, outputs);
      for (std::size_t q = 1; q < prime; ++q) {
        const std::complex<Real> root(roots(q * k * rest % n));
        for (std::size_t r = 0; r < rest; ++r) outputs[r] += times(inputs[q * rest + r], root);
      }
    }
    from.swap(to);
    done *= prime;
  }
  to = decltype(to)();
  return {from.begin(), from.end()};
}

}  // namespace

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

Precise Roots::operator()(std::size_t k) const {
  return times(coarse_[k >> fine_bits_], fine_[k & (fine_.size() - 1)]);
}

std::vector<Precise> precise_dft(std::vector<Precise> signal, Scalar scalar) {
  return scalar == Scalar::f64 ? dft_in<long double>(signal) : dft_in<double>(signal);
}

}  // namespace papilio::detail
