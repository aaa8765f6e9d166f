#pragma once

#include <complex>
#include <cstddef>
#include <vector>

namespace papilio::detail {

using Precise = std::complex<long double>;
/// What a table is made from. No kernel has more precision.
using Entries = std::vector<std::complex<double>>;

/// Without the checks for infinity that make std::complex's product slow.
template <typename Real>
std::complex<Real> times(std::complex<Real> a, std::complex<Real> b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// exp(-2 pi i k / n), exact where its parts are 0 or 1.
Precise root_of_unity(std::size_t k, std::size_t n);

/// The same for many k, as the product of two entries from short tables.
class Roots {
 public:
  explicit Roots(std::size_t n);
  /// k must be below n.
  [[nodiscard]] Precise operator()(std::size_t k) const {
    return times(coarse_[k >> fine_bits_], fine_[k & (fine_.size() - 1)]);
  }

 private:
  std::size_t fine_bits_;
  std::vector<Precise> fine_;
  std::vector<Precise> coarse_;
};

}  // namespace papilio::detail
