#pragma once

#include <complex>
#include <cstddef>
#include <numbers>
#include <utility>
#include <vector>

#include "checks/array_layout.hpp"

namespace papilio::checks {

/// The spectra of unit impulses, bin by bin, since they may be too large to store.
template <typename Real>
class Tones {
 public:
  /// `bins` is the shape of the spectrum, whose last axis may be halved.
  Tones(Shape lengths, Shape bins)
      : lengths_(std::move(lengths)), bins_(std::move(bins)), order_(product(lengths_)) {
    const auto root = [&](std::size_t power) {
      return std::polar(Real{1}, -2 * std::numbers::pi_v<Real> * power / order_);
    };
    for (std::size_t power = 0; power < fine_roots; ++power) fine_.push_back(root(power));
    for (std::size_t power = 0; power < order_; power += fine_roots) coarse_.push_back(root(power));
  }

  /// Calls visit(value) for each bin in row-major order. The impulse is at row-major `position`.
  template <typename Visit>
  void for_each_bin(std::size_t position, const Visit& visit) const {
    Shape steps(lengths_.size());
    for (std::size_t axis = steps.size(); axis-- > 0; position /= lengths_[axis]) {
      steps[axis] = position % lengths_[axis] * (order_ / lengths_[axis]);
    }
    walk(steps, 0, 0, visit);
  }

 private:
  static constexpr std::size_t fine_roots = 1 << 13;

  /// Each bin is a power of one root of unity, which grows by a step along each axis.
  template <typename Visit>
  void walk(const Shape& steps, std::size_t axis, std::size_t power, const Visit& visit) const {
    const bool innermost = axis + 1 == steps.size();
    for (std::size_t bin = 0; bin < bins_[axis]; ++bin) {
      if (innermost) {
        visit(coarse_[power / fine_roots] * fine_[power % fine_roots]);
      } else {
        walk(steps, axis + 1, power, visit);
      }
      power += steps[axis];
      if (power >= order_) power -= order_;
    }
  }

  Shape lengths_;
  Shape bins_;
  std::size_t order_;
  reference::Signal<Real> coarse_;
  reference::Signal<Real> fine_;
};

}  // namespace papilio::checks
