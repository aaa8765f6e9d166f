#include <algorithm>

#include "factors/geometry.hpp"

namespace papilio {
namespace detail {
namespace {

/// Columns that go through the stages together: a few vectors' worth, so that all stay in cache.
constexpr std::size_t strip_columns = 8;

/// Some neighbouring columns of one stack's n x n matrix.
template <bool IsComplex>
class Strip {
 public:
  Strip(const Factors& factors, const Geometry& geometry)
      : factors_(factors), geometry_(geometry), rows_(geometry.width) {}

  /// Sends the unit vectors from `first_column` on through the stack.
  void compute(std::size_t stack, std::size_t first_column) {
    const std::size_t columns = std::min(strip_columns, geometry_.width);
    std::ranges::fill(rows_, Row{});
    for (std::size_t c = 0; c < columns; ++c) rows_[first_column + c].real[c] = 1;

    // A row that is not zero differs from first_column only in these bits. Each stage adds one,
    // so the first block costs about as much as its last stage.
    std::size_t spread = columns - 1;
    const std::size_t steps = factors_.layer.blocks * geometry_.stages;
    for (std::size_t time = 0; time < steps; ++time) {
      const std::size_t step = factors_.layer.transpose ? steps - 1 - time : time;
      const std::size_t stride = geometry_.stride(step / geometry_.stages, step % geometry_.stages);
      const std::size_t first_matrix = (stack * steps + step) * (geometry_.width / 2);
      spread |= stride;
      const std::size_t free_bits = spread & ~stride;
      std::size_t bits = 0;
      do {
        const std::size_t low = (first_column & ~spread) | bits;
        mix(first_matrix + pair_at(low, stride), rows_[low], rows_[low + stride]);
        bits = (bits - free_bits) & free_bits;  // The next subset of them.
      } while (bits != 0);
    }
  }

  [[nodiscard]] Complex at(std::size_t row, std::size_t column) const {
    return {rows_[row].real[column], IsComplex ? rows_[row].imag[column] : 0};
  }

 private:
  struct Row {
    std::array<double, strip_columns> real;
    std::array<double, IsComplex ? strip_columns : 0> imag;
  };

  [[nodiscard]] Complex entry(std::size_t matrix, std::size_t row, std::size_t column) const {
    if (factors_.layer.transpose) std::swap(row, column);
    const std::size_t index = 4 * matrix + 2 * row + column;
    if constexpr (!IsComplex) return factors_.twiddle[index];
    const Complex value{factors_.twiddle[2 * index], factors_.twiddle[2 * index + 1]};
    return factors_.layer.conjugate ? std::conj(value) : value;
  }

  static Row combine(Complex a, const Row& x, Complex b, const Row& y) {
    Row sum;
    for (std::size_t c = 0; c < strip_columns; ++c) {
      sum.real[c] = a.real() * x.real[c] + b.real() * y.real[c];
      if constexpr (IsComplex) {
        sum.real[c] -= a.imag() * x.imag[c] + b.imag() * y.imag[c];
        sum.imag[c] = a.real() * x.imag[c] + b.real() * y.imag[c] + a.imag() * x.real[c] +
                      b.imag() * y.real[c];
      }
    }
    return sum;
  }

  void mix(std::size_t matrix, Row& low, Row& high) const {
    const Row new_low = combine(entry(matrix, 0, 0), low, entry(matrix, 0, 1), high);
    high = combine(entry(matrix, 1, 0), low, entry(matrix, 1, 1), high);
    low = new_low;
  }

  const Factors& factors_;
  const Geometry& geometry_;
  std::vector<Row> rows_;
};

/// The result, which takes entries at their places between the layer's two permutations.
class DenseWriter {
 public:
  DenseWriter(const Butterfly& layer, std::size_t out_size)
      : layer_(layer),
        complex_(layer.complex && !(layer.real_input && layer.real_output)),
        out_size_(out_size),
        values_(count_scalars("a dense matrix", {layer.groups, out_size, layer.in_size}, complex_)),
        final_row_(layer.output_permutation.size()) {
    for (std::size_t j = 0; j < final_row_.size(); ++j) final_row_[layer.output_permutation[j]] = j;
  }

  void set(std::size_t group, std::size_t row, std::size_t column, Complex value) {
    if (!final_row_.empty()) row = final_row_[row];
    if (!layer_.input_permutation.empty()) column = layer_.input_permutation[column];
    const std::size_t index = (group * out_size_ + row) * layer_.in_size + column;
    values_[complex_ ? 2 * index : index] = value.real();
    if (complex_) values_[2 * index + 1] = value.imag();
  }

  std::vector<double> take() { return std::move(values_); }

 private:
  const Butterfly& layer_;
  bool complex_;
  std::size_t out_size_;
  std::vector<double> values_;
  std::vector<std::size_t> final_row_;
};

template <bool IsComplex>
std::vector<double> dense_matrices(const Factors& factors) {
  const Butterfly& layer = factors.layer;
  const Geometry geometry = checked_geometry(factors);
  DenseWriter dense(layer, geometry.out_size);
  Strip<IsComplex> strip(factors, geometry);
  for (std::size_t stack = 0; stack < layer.groups * geometry.stacks; ++stack) {
    const std::size_t group = stack / geometry.stacks;
    const std::size_t top = stack % geometry.stacks * geometry.width;
    const std::size_t rows = std::min(geometry.width, geometry.out_size - top);
    for (std::size_t left = 0; left < layer.in_size; left += strip_columns) {
      const std::size_t columns = std::min(strip_columns, layer.in_size - left);
      strip.compute(stack, left);
      for (std::size_t r = 0; r < rows; ++r) {
        for (std::size_t c = 0; c < columns; ++c) {
          dense.set(group, top + r, left + c, strip.at(r, c));
        }
      }
    }
  }
  return dense.take();
}

}  // namespace
}  // namespace detail

std::vector<double> to_dense(const Factors& factors) {
  return factors.layer.complex ? detail::dense_matrices<true>(factors)
                               : detail::dense_matrices<false>(factors);
}

}  // namespace papilio
