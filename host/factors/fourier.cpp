// The FFT as factors, and its relatives: the Hadamard matrix and circulants.

#include "factors/fourier.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

#include <fmt/format.h>

#include <papilio/error.hpp>

#include "plan/host_dft.hpp"

namespace papilio {
namespace detail {
namespace {

/// Each stage's share of the norm.
double stage_scale(Direction direction, Norm norm) {
  if (norm == Norm::ortho) return std::numbers::sqrt2 / 2;
  return (norm == Norm::forward) == (direction == Direction::forward) ? 0.5 : 1;
}

/// A square layer of one block, checked before anything of its size is allocated.
Butterfly single_block(std::size_t size, Stride stride, bool complex) {
  Butterfly layer{.in_size = size, .stride = stride, .complex = complex};
  if (Geometry(layer).width != size) {
    throw InvalidArgument(fmt::format("size is {}, but must be a power of two", size));
  }
  return layer;
}

/// An FFT, a product with the column's spectrum, and the inverse FFT. The first leaves its bins in
/// bit-reversed order and the last takes them so, which is why nothing is permuted.
template <typename Value>
Factors circulant(std::span<const Value> column) {
  constexpr bool real = std::is_floating_point_v<Value>;
  const std::size_t size = column.size();
  Butterfly layer{.in_size = size,
                  .blocks = 2,
                  .stride = Stride::decreasing,
                  .complex = true,
                  .real_input = real,
                  .real_output = real};
  // Any other length is a corner of a wider circulant, whose column starts and ends with this one.
  if (size == 1 || !std::has_single_bit(size)) layer.width = 2 * std::bit_ceil(size);
  const Geometry geometry(layer);
  Entries padded(geometry.width);
  std::ranges::copy(column, padded.begin());
  std::ranges::copy_backward(column, padded.end());

  const Entries spectrum = host_dft(std::move(padded), {geometry.width}, Scalar::f64);
  const FftBlock forward(geometry.width, Direction::forward, Norm::ortho, Stride::decreasing);
  const FftBlock inverse(geometry.width, Direction::inverse, Norm::ortho, Stride::increasing);
  return tabulate(layer, [&](const Site& site) {
    if (site.block == 1) return inverse(site);
    Matrix2 matrix = forward(site);
    if (site.stride > 1) return matrix;
    for (std::size_t i = 0; i < 4; ++i) {
      matrix[i] *= spectrum[bit_reversed(2 * site.pair + i / 2, geometry.width)];
    }
    return matrix;
  });
}

}  // namespace

std::size_t bit_reversed(std::size_t position, std::size_t length) {
  std::size_t index = 0;
  for (std::size_t bit = 1; bit < length; bit *= 2) index = 2 * index + ((position & bit) ? 1 : 0);
  return index;
}

FftBlock::FftBlock(std::size_t width, Direction direction, Norm norm, Stride stride)
    : scale_(stage_scale(direction, norm)),
      in_time_(stride == Stride::increasing),
      roots_(width / 2) {
  const Roots roots(width);
  for (std::size_t k = 0; k < roots_.size(); ++k) {
    const Precise root = roots(k) * static_cast<long double>(scale_);
    roots_[k] = direction == Direction::forward ? root : std::conj(root);
  }
}

Matrix2 FftBlock::operator()(const Site& site) const {
  const std::size_t step = roots_.size() >> std::countr_zero(site.stride);
  const Complex root = roots_[(site.pair & (site.stride - 1)) * step];
  return in_time_ ? Matrix2{scale_, root, scale_, -root} : Matrix2{scale_, scale_, root, -root};
}

}  // namespace detail

Factors fft_factors(std::size_t size, Direction direction, Norm norm, Stride stride) {
  Butterfly layer = detail::single_block(size, stride, true);
  auto& order = stride == Stride::increasing ? layer.input_permutation : layer.output_permutation;
  for (std::size_t i = 0; i < size; ++i) order.push_back(detail::bit_reversed(i, size));
  return detail::tabulate(layer, detail::FftBlock(size, direction, norm, stride));
}

Factors hadamard_factors(std::size_t size, Norm norm, Stride stride) {
  const double scale = detail::stage_scale(Direction::forward, norm);
  const detail::Matrix2 matrix{scale, scale, scale, -scale};
  return detail::tabulate(detail::single_block(size, stride, false),
                          [&](const detail::Site&) { return matrix; });
}

Factors circulant_factors(std::span<const double> column) { return detail::circulant(column); }

Factors circulant_factors(std::span<const std::complex<double>> column) {
  return detail::circulant(column);
}

}  // namespace papilio
