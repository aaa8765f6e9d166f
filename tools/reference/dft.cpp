#include <algorithm>
#include <cmath>

#include "reference/line_dft.hpp"
#include "reference/reference.hpp"

namespace papilio::reference {
namespace {

/// The array with the axis cropped, or padded with zeros, to `length`.
template <typename Real>
Signal<Real> resized(const Signal<Real>& data, const Axis& axis, std::size_t length) {
  const std::size_t from = axis.length * axis.stride;
  const std::size_t to = length * axis.stride;
  Signal<Real> result(data.size() / from * to);
  for (std::size_t slab = 0; slab < data.size() / from; ++slab) {
    std::copy_n(&data[slab * from], std::min(from, to), &result[slab * to]);
  }
  return result;
}

}  // namespace

long double norm_factor(Norm norm, Sign sign, std::size_t length) {
  const long double reciprocal = 1.0L / length;
  if (norm == Norm::ortho) return std::sqrt(reciprocal);
  return (norm == Norm::forward) == (sign == Sign::forward) ? reciprocal : 1;
}

template <typename Real>
Signal<Real> dft(Signal<Real> data, const Shape& shape, const Axes& axes, Sign sign) {
  for (const int index : axes) {
    const Axis axis(shape, index);
    transform_lines(data, axis, line_dft<Real>(axis.length, sign));
  }
  return data;
}

template <typename Real>
Signal<Real> rfft(Signal<Real> data, const Shape& shape, const Axes& axes) {
  const Axis halved(shape, axes.back());
  return resized(dft(std::move(data), shape, axes), halved, halved.length / 2 + 1);
}

template <typename Real>
Signal<Real> irfft(Signal<Real> spectrum, const Shape& shape, const Axes& axes) {
  const Axis halved(shape, axes.back());
  Shape bins = shape;
  bins[halved.index] = halved.length / 2 + 1;
  spectrum = resized(spectrum, Axis(bins, axes.back()), halved.length);
  // A missing bin is the conjugate of one that is there, so the two add up to twice its real part.
  transform_lines(spectrum, halved, [](Line<Real> line) {
    for (std::size_t k = 1; 2 * k < line.size(); ++k) line[k] *= 2;
  });
  Signal<Real> result = dft(std::move(spectrum), shape, axes, Sign::inverse);
  for (auto& value : result) value.imag(0);
  return result;
}

template Signal<double> dft(Signal<double>, const Shape&, const Axes&, Sign);
template Signal<long double> dft(Signal<long double>, const Shape&, const Axes&, Sign);
template Signal<double> rfft(Signal<double>, const Shape&, const Axes&);
template Signal<long double> rfft(Signal<long double>, const Shape&, const Axes&);
template Signal<double> irfft(Signal<double>, const Shape&, const Axes&);
template Signal<long double> irfft(Signal<long double>, const Shape&, const Axes&);

}  // namespace papilio::reference
