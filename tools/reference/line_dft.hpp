#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <numbers>

#include "reference/lines.hpp"

namespace papilio::reference {

/// exp(sign * i * pi * numerator / denominator)
template <typename Real>
std::complex<Real> half_turns(Sign sign, std::size_t numerator, std::size_t denominator) {
  const Real fraction = static_cast<Real>(numerator) / static_cast<Real>(denominator);
  return std::polar(Real{1}, static_cast<int>(sign) * std::numbers::pi_v<Real> * fraction);
}

/// The DFT of a power of two by decimation in frequency.
template <typename Real>
class Radix2 {
 public:
  Radix2(std::size_t length, Sign sign) : roots_(length) {
    const std::size_t half = length / 2;
    share_out(half, 1, [&](std::size_t first, std::size_t last) {
      for (std::size_t k = first; k < last; ++k) roots_[half + k] = half_turns<Real>(sign, k, half);
    });
    for (std::size_t k = half; k-- > 1;) roots_[k] = roots_[2 * k];
  }

  void operator()(Line<Real> line) const {
    split(line);
    for (std::size_t i = 1, reversed = 0; i < line.size(); ++i) {
      // Adding one to i flips its low bits, and so as many high bits of its reversal.
      reversed ^= line.size() - (line.size() >> (std::countr_zero(i) + 1));
      if (i < reversed) std::swap(line[i], line[reversed]);
    }
  }

 private:
  // Depth first, so that all but the first few stages of a long line run in cache.
  void split(Line<Real> line) const {
    const std::size_t half = line.size() / 2;
    for (std::size_t k = 0; k < half; ++k) {
      const std::complex<Real> difference = line[k] - line[half + k];
      line[k] += line[half + k];
      line[half + k] = difference * roots_[half + k];
    }
    if (half < 2) return;
    const auto halves = [&](std::size_t first, std::size_t last) {
      for (std::size_t i = first; i < last; ++i) split(line.subspan(i * half, half));
    };
    half < 8 * values_per_thread ? halves(0, 2) : share_out(2, half, halves);
  }

  Signal<Real> roots_;  ///< Those for a line of 2h values start at index h.
};

/// The DFT of any length as a circular convolution with a chirp.
template <typename Real>
class Bluestein {
 public:
  Bluestein(std::size_t length, Sign sign)
      : chirp_(length), filter_(std::bit_ceil(2 * length)), fft_(filter_.size(), Sign::forward) {
    const std::size_t padded = filter_.size();
    for (std::size_t k = 0; k < length; ++k) {
      chirp_[k] = half_turns<Real>(sign, k * k % (2 * length), length);
      filter_[k] = filter_[(padded - k) % padded] = conj(chirp_[k]) / static_cast<Real>(padded);
    }
    fft_(filter_);
  }

  void operator()(Line<Real> line) const {
    Signal<Real> work(filter_.size());
    std::ranges::transform(line, chirp_, work.begin(), std::multiplies{});
    fft_(work);
    // Between two conjugations the forward transform is the inverse.
    for (std::size_t k = 0; k < work.size(); ++k) work[k] = conj(work[k] * filter_[k]);
    fft_(work);
    for (std::size_t k = 0; k < line.size(); ++k) line[k] = conj(work[k]) * chirp_[k];
  }

 private:
  Signal<Real> chirp_;
  Signal<Real> filter_;
  Radix2<Real> fft_;
};

/// The unscaled DFT of one line of this length, in place.
template <typename Real>
std::function<void(Line<Real>)> line_dft(std::size_t length, Sign sign) {
  if (std::has_single_bit(length)) return Radix2<Real>(length, sign);
  return Bluestein<Real>(length, sign);
}

}  // namespace papilio::reference
