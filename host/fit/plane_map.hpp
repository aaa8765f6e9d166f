#pragma once

#include <cmath>
#include <complex>

#include "fit/target.hpp"

namespace papilio::detail::fitting {

/// A real 2x2 matrix, as the map z -> linear * z + mirrored * conj(z) of the complex plane. It is a
/// complex multiplication exactly when `mirrored` is zero.
struct PlaneMap {
  Complex linear = 1;
  Complex mirrored = 0;

  /// From the matrix's columns, which are what it makes of 1 and of i.
  [[nodiscard]] static PlaneMap from_columns(Complex first, Complex second) {
    const Complex turned = Complex(0, 1) * second;
    return {(first - turned) / 2.0, (first + turned) / 2.0};
  }

  [[nodiscard]] Complex operator()(Complex z) const { return linear * z + mirrored * std::conj(z); }
  [[nodiscard]] double determinant() const { return std::norm(linear) - std::norm(mirrored); }
  [[nodiscard]] double least_singular_value() const {
    return std::abs(std::abs(linear) - std::abs(mirrored));
  }
  [[nodiscard]] PlaneMap inverse() const {
    return {std::conj(linear) / determinant(), -mirrored / determinant()};
  }
  /// Scaled so that it keeps areas.
  [[nodiscard]] PlaneMap normalised() const {
    const double scale = std::sqrt(std::abs(determinant()));
    return {linear / scale, mirrored / scale};
  }

  /// Half the sum of the products of their entries.
  friend double dot(const PlaneMap& a, const PlaneMap& b) {
    return (std::conj(a.linear) * b.linear + std::conj(a.mirrored) * b.mirrored).real();
  }
  friend PlaneMap operator*(const PlaneMap& second, const PlaneMap& first) {
    return {second.linear * first.linear + second.mirrored * std::conj(first.mirrored),
            second.linear * first.mirrored + second.mirrored * std::conj(first.linear)};
  }
};

}  // namespace papilio::detail::fitting
