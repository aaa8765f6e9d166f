// Each DCT and DST, and each inverse, is one sum with other constants:
//
//   y[k] = 2 * sum over j of x[j] * wave(pi * (j + a) * (k + b) / span)
//
// The data is mirrored at 0 and at `span`. A value that lies on a mirror counts half.

#include <array>
#include <numbers>
#include <utility>

#include "reference/line_dft.hpp"
#include "reference/reference.hpp"

namespace papilio::reference {
namespace {

enum class Wave { cosine, sine };

/// The sum's a and b, doubled to make them whole.
struct Offsets {
  std::size_t input;
  std::size_t output;
};

Offsets offsets_of(Wave wave, int type, Sign sign) {
  const std::size_t whole = wave == Wave::cosine ? 0 : 2;
  const std::array<Offsets, 4> by_type{{{whole, whole}, {1, whole}, {whole, 1}, {1, 1}}};
  const Offsets forward = by_type.at(type - 1);
  return sign == Sign::forward ? forward : Offsets{forward.output, forward.input};
}

std::size_t span_of(Wave wave, int type, std::size_t length) {
  if (type != 1) return length;
  return wave == Wave::cosine ? length - 1 : length + 1;
}

/// The wave is the real part of an exponential. Multiplied out, that is a DFT of 2 * span values
/// between a factor that depends on j and one that depends on k.
template <typename Real>
class LineTransform {
 public:
  LineTransform(std::size_t length, Wave wave, int type, Norm norm, Sign sign)
      : span_(span_of(wave, type, length)), dft_(line_dft<Real>(2 * span_, Sign::forward)) {
    const auto [a, b] = offsets_of(wave, type, sign);
    const auto scale = static_cast<Real>(2 * norm_factor(norm, sign, 2 * span_));
    const auto phase = wave == Wave::cosine ? std::complex<Real>{1, 0} : std::complex<Real>{0, 1};
    // To be orthogonal, the transform shares the half between its two sides.
    const Real on_input_mirror = norm == Norm::ortho ? std::numbers::sqrt2_v<Real> / 2 : Real{0.5};
    const Real on_output_mirror = norm == Norm::ortho ? on_input_mirror : 1;
    for (std::size_t i = 0; i < length; ++i) {
      before_.push_back(half_turns<Real>(Sign::forward, i * b, 2 * span_));
      after_.push_back(half_turns<Real>(Sign::forward, a * (2 * i + b), 4 * span_) * phase * scale);
      if ((2 * i + a) % (2 * span_) == 0) before_.back() *= on_input_mirror;
      if ((2 * i + b) % (2 * span_) == 0) after_.back() *= on_output_mirror;
    }
  }

  void operator()(Line<Real> line) const {
    Signal<Real> work(2 * span_);
    std::ranges::transform(line, before_, work.begin(), std::multiplies{});
    dft_(work);
    for (std::size_t k = 0; k < line.size(); ++k) line[k] = real(work[k] * after_[k]);
  }

 private:
  std::size_t span_;
  std::function<void(Line<Real>)> dft_;
  Signal<Real> before_;
  Signal<Real> after_;
};

template <typename Real>
Signal<Real> transform(Signal<Real> data, const Shape& shape, const Axes& axes, Wave wave, int type,
                       Norm norm, Sign sign) {
  for (const int index : axes) {
    const Axis axis(shape, index);
    transform_lines(data, axis, LineTransform<Real>(axis.length, wave, type, norm, sign));
  }
  return data;
}

}  // namespace

template <typename Real>
Signal<Real> dct(Signal<Real> data, const Shape& shape, const Axes& axes, int type, Norm norm,
                 Sign sign) {
  return transform(std::move(data), shape, axes, Wave::cosine, type, norm, sign);
}

template <typename Real>
Signal<Real> dst(Signal<Real> data, const Shape& shape, const Axes& axes, int type, Norm norm,
                 Sign sign) {
  return transform(std::move(data), shape, axes, Wave::sine, type, norm, sign);
}

template Signal<double> dct(Signal<double>, const Shape&, const Axes&, int, Norm, Sign);
template Signal<long double> dct(Signal<long double>, const Shape&, const Axes&, int, Norm, Sign);
template Signal<double> dst(Signal<double>, const Shape&, const Axes&, int, Norm, Sign);
template Signal<long double> dst(Signal<long double>, const Shape&, const Axes&, int, Norm, Sign);

}  // namespace papilio::reference
