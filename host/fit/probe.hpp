#pragma once

#include <algorithm>
#include <cstddef>

#include "fit/orders.hpp"
#include "fit/target.hpp"

namespace papilio::detail::fitting {

/// How to read a layer's whole matrix with the fewest unit vectors: through the layer itself or, if
/// the matrix is wide, through its transpose, which takes the same twiddle.
class Probe {
 public:
  Probe(const Target& target, const Butterfly& fitted)
      : layer(fitted), target_(target), transposed_(target.rows < target.columns) {
    layer.batch = std::min(target.rows, target.columns);
    if (!transposed_) return;
    layer.transpose = true;
    layer.width = 2 * twiddle_shape(fitted)[3];
    layer.in_size = target.rows;
    layer.out_size = target.columns;
    layer.input_permutation = inverse(fitted.output_permutation);
    layer.output_permutation = inverse(fitted.input_permutation);
  }

  [[nodiscard]] std::size_t outputs() const { return std::max(target_.rows, target_.columns); }
  /// What one output should be, when one input is 1 and the others are 0.
  [[nodiscard]] Complex expected(std::size_t input, std::size_t output) const {
    return transposed_ ? target_.at(input, output) : target_.at(output, input);
  }

  Butterfly layer;  ///< Its batch is the number of unit vectors.

 private:
  const Target& target_;
  bool transposed_;
};

}  // namespace papilio::detail::fitting
