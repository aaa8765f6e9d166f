#pragma once

// Plain host versions of papilio's transforms, which share nothing with the code they judge.
// Real is double or long double. A real array is a signal whose imaginary parts are zero.

#include <complex>
#include <cstddef>
#include <iterator>
#include <limits>
#include <type_traits>
#include <vector>

#include <papilio/problems.hpp>

namespace papilio::reference {

using Shape = std::vector<std::size_t>;
using Axes = std::vector<int>;  ///< Negative ones count from the end.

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

template <typename Real>
[[nodiscard]] Signal<Real> scaled(Signal<Real> values, long double factor) {
  for (auto& value : values) value *= static_cast<Real>(factor);
  return values;
}

/// The sign of the exponent, or the direction of a cosine or sine transform.
enum class Sign { forward = -1, inverse = 1 };

/// What NumPy multiplies a DFT by. `length` is the product of the transformed lengths.
[[nodiscard]] long double norm_factor(Norm norm, Sign sign, std::size_t length);

/// The unscaled DFT of a row-major array, of any lengths.
template <typename Real>
[[nodiscard]] Signal<Real> dft(Signal<Real> data, const Shape& shape, const Axes& axes,
                               Sign sign = Sign::forward);

/// numpy.fft.rfftn, unscaled: the last of `axes` keeps its first n / 2 + 1 bins.
template <typename Real>
[[nodiscard]] Signal<Real> rfft(Signal<Real> data, const Shape& shape, const Axes& axes);

/// numpy.fft.irfftn, unscaled. `shape` is that of the real result. Any spectrum will do: once the
/// other axes are transformed, the imaginary parts of bins 0 and n / 2 are ignored.
template <typename Real>
[[nodiscard]] Signal<Real> irfft(Signal<Real> spectrum, const Shape& shape, const Axes& axes);

/// scipy.fft.dctn or idctn of a real array, of type 1 to 4.
template <typename Real>
[[nodiscard]] Signal<Real> dct(Signal<Real> data, const Shape& shape, const Axes& axes, int type,
                               Norm norm = Norm::backward, Sign sign = Sign::forward);

/// scipy.fft.dstn or idstn of a real array, of type 1 to 4.
template <typename Real>
[[nodiscard]] Signal<Real> dst(Signal<Real> data, const Shape& shape, const Axes& axes, int type,
                               Norm norm = Norm::backward, Sign sign = Sign::forward);

/// The unscaled Walsh-Hadamard transform, in Sylvester's order, of each row of `size` values.
template <typename Real>
[[nodiscard]] Signal<Real> hadamard(Signal<Real> rows, std::size_t size);

/// The transform with all its settings, of any number of rows. There is no default outer matrix:
/// without one, a group must be a power of two.
template <typename Real>
[[nodiscard]] Signal<Real> hadamard(const Hadamard& problem, Signal<Real> rows,
                                    Sign sign = Sign::forward);

/// A learned butterfly with torch_butterfly's conventions.
template <typename Real>
struct Layer {
  Butterfly settings;      ///< The batch is taken from the input's size instead.
  Signal<Real> twiddle{};  ///< Row-major: (groups * stacks, blocks, log2 n, n / 2, 2, 2).
  Signal<Real> bias{};     ///< (groups, out_size), if the settings have a bias.
};

/// Maps (batch, groups, in_size, columns) to (batch, groups, out_size, columns).
template <typename Real>
[[nodiscard]] Signal<Real> butterfly(const Layer<Real>& layer, const Signal<Real>& input);

template <typename Real>
struct Gradients {
  Signal<Real> input;
  Signal<Real>
      twiddle;  ///< Of the tensor as it is stored, even if its transpose or conjugate acts.
  Signal<Real> bias;
};

/// The gradients of the real part of sum(conj(grad_output) * output), as PyTorch defines them: the
/// derivative by a value's real part, plus i times that by its imaginary part.
template <typename Real>
[[nodiscard]] Gradients<Real> butterfly_gradients(const Layer<Real>& layer,
                                                  const Signal<Real>& input,
                                                  const Signal<Real>& grad_output);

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

enum class Basis { exponential, cosine_or_sine };

/// The whole promise: 16-bit storage adds a rounding per pass to the error of f32.
[[nodiscard]] double error_bound(Scalar scalar, std::size_t length,
                                 Basis basis = Basis::exponential, std::size_t passes = 1);

/// The promise for a Hadamard transform. As in hadamard(), the outer matrix must be given.
[[nodiscard]] double error_bound(const Hadamard& problem, std::size_t passes = 1);

/// The promise for a layer's output and its input's gradient, where the twiddles are well
/// conditioned.
[[nodiscard]] double error_bound(const Butterfly& layer, std::size_t passes = 1);

/// The same for the gradients of the twiddle and the bias, which are sums over the batch and the
/// columns. They are not stored in 16 bits, but what goes from one pass to the next may be.
[[nodiscard]] double parameter_error_bound(const Butterfly& layer, std::size_t passes);

/// K, for K x K entries. No matrix is as one of order 1.
[[nodiscard]] std::size_t outer_order(const Hadamard& problem);

}  // namespace papilio::reference
