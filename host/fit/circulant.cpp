#include "fit/circulant.hpp"

#include <algorithm>
#include <vector>

namespace papilio::detail::fitting {
namespace {

/// Those three factors make any circulant, and the nearest one holds the mean of each wrapped
/// diagonal. Padding is no part of the means, so a wide enough circulant holds a Toeplitz matrix.
std::vector<Complex> diagonal_means(const Target& target, std::size_t top, std::size_t width) {
  std::vector<Complex> means(width);
  std::vector<double> counts(width);
  for (std::size_t row = top; row < std::min(top + width, target.rows); ++row) {
    for (std::size_t column = 0; column < target.columns; ++column) {
      const std::size_t diagonal = (row - column) & (width - 1);
      means[diagonal] += target.at(row, column);
      counts[diagonal] += 1;
    }
  }
  for (std::size_t i = 0; i < width; ++i) means[i] /= std::max(counts[i], 1.0);
  return means;
}

}  // namespace

Factors fit_circulant(const Target& target, Butterfly layer) {
  const std::size_t width = 2 * twiddle_shape(layer)[3];
  std::vector<double> twiddle;
  for (std::size_t top = 0; top < target.rows; top += width) {
    const Factors stack = circulant_factors(diagonal_means(target, top, width));
    twiddle.insert(twiddle.end(), stack.twiddle.begin(), stack.twiddle.end());
    layer.blocks = stack.layer.blocks;
    layer.stride = stack.layer.stride;
  }
  return {std::move(layer), std::move(twiddle)};
}

}  // namespace papilio::detail::fitting
