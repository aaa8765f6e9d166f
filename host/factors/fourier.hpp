#pragma once

#include <cstddef>
#include <vector>

#include "factors/geometry.hpp"

namespace papilio::detail {

/// The FFT's order, in a run whose length is a power of two.
[[nodiscard]] std::size_t bit_reversed(std::size_t position, std::size_t length);

/// The matrices of one block that is an FFT but for the bit reversal.
class FftBlock {
 public:
  FftBlock(std::size_t width, Direction direction, Norm norm, Stride stride);
  [[nodiscard]] Matrix2 operator()(const Site& site) const;

 private:
  double scale_;
  bool in_time_;
  std::vector<Complex> roots_;  ///< Half a turn of them, scaled.
};

}  // namespace papilio::detail
