#pragma once

// Plain host versions of papilio's transforms, which share nothing with the code they judge.
// Real is double or long double. A real array is a signal whose imaginary parts are zero.

#include <complex>
#include <cstddef>
#include <iterator>
#include <limits>
#include <type_traits>
#include <vector>

namespace papilio::reference {

template <typename Real>
using Signal = std::vector<std::complex<Real>>;

/// The cheapest type whose own rounding is negligible beside that of Real.
template <typename Real>
using Wider = std::conditional_t<std::is_same_v<Real, float>, double, long double>;

/// Any range of real or complex numbers as a signal.
template <typename Real, typename Range>
[[nodiscard]] Signal<Real> widen(const Range& values) {
  return Signal<Real>(std::begin(values), std::end(values));
}

/// The sign of the exponent.
enum class Sign { forward = -1, inverse = 1 };

/// The unscaled DFT of a row-major array, of any lengths. Negative axes count from the end.
template <typename Real>
[[nodiscard]] Signal<Real> dft(Signal<Real> data, const std::vector<std::size_t>& shape,
                               const std::vector<int>& axes, Sign sign = Sign::forward);

/// The unscaled Walsh-Hadamard transform, in Sylvester's order, of each row of `size` values.
template <typename Real>
[[nodiscard]] Signal<Real> hadamard(Signal<Real> rows, std::size_t size);

/// A learned butterfly with torch_butterfly's conventions.
template <typename Real>
struct Layer {
  std::size_t in_size = 0;
  std::size_t out_size = 0;
  std::size_t blocks = 1;
  bool increasing_stride = true;
  Signal<Real> twiddle{};  ///< Row-major: (stacks, blocks, log2 n, n / 2, 2, 2).
  Signal<Real> bias{};     ///< Empty, or out_size values.
};

/// Maps each row of in_size values to a row of out_size.
template <typename Real>
[[nodiscard]] Signal<Real> butterfly(const Layer<Real>& layer, const Signal<Real>& rows);

/// The L2 norm of the difference over that of `expected`. Infinite if the sizes differ or a value
/// is not a number, so that such a result is over every bound.
template <typename Real>
[[nodiscard]] double relative_error(const Signal<Real>& actual, const Signal<Real>& expected);

/// Half the distance from 1 to the next number.
template <typename Real>
inline constexpr double unit_roundoff = std::numeric_limits<Real>::epsilon() / 2;

/// The relative error that papilio promises on random input. `length` is the product of the
/// transformed lengths.
[[nodiscard]] double error_bound(double roundoff, std::size_t length);

}  // namespace papilio::reference
