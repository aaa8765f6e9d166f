#pragma once

#include <complex>
#include <cstddef>
#include <vector>

#include <papilio/problems.hpp>

namespace papilio::detail {

using Precise = std::complex<long double>;

/// exp(-2 pi i k / n), exact where its parts are 0 or 1.
Precise root_of_unity(std::size_t k, std::size_t n);

/// The same for many k, as the product of two entries from short tables.
class Roots {
 public:
  explicit Roots(std::size_t n);
  /// k must be below n.
  [[nodiscard]] Precise operator()(std::size_t k) const;

 private:
  std::size_t fine_bits_;
  std::vector<Precise> fine_;
  std::vector<Precise> coarse_;
};

/// The DFT of a signal whose length has small factors, computed more precisely than `scalar`.
std::vector<Precise> precise_dft(std::vector<Precise> signal, Scalar scalar);

}  // namespace papilio::detail
