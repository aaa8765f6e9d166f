#include <algorithm>
#include <bit>

#include "reference/reference.hpp"

namespace papilio::reference {
namespace {

/// Calls mix(low, high) on each pair of values that are `stride` apart, in the order of `low`.
template <typename Real, typename Mix>
void for_each_pair(Signal<Real>& values, std::size_t stride, const Mix& mix) {
  for (std::size_t run = 0; run < values.size(); run += 2 * stride) {
    for (std::size_t low = run; low < run + stride; ++low) mix(values[low], values[low + stride]);
  }
}

/// Runs one stack on a padded row, and moves `matrix` on to the next stack's twiddles.
template <typename Real>
void apply_stack(const Layer<Real>& layer, const std::complex<Real>*& matrix, Signal<Real>& row) {
  for (std::size_t block = 0; block < layer.blocks; ++block) {
    const bool increasing = layer.increasing_stride == (block % 2 == 0);
    for (std::size_t step = 1; step < row.size(); step *= 2) {
      for_each_pair(row, increasing ? step : row.size() / 2 / step, [&](auto& low, auto& high) {
        const auto new_low = matrix[0] * low + matrix[1] * high;
        high = matrix[2] * low + matrix[3] * high;
        low = new_low;
        matrix += 4;
      });
    }
  }
}

}  // namespace

template <typename Real>
Signal<Real> hadamard(Signal<Real> rows, std::size_t size) {
  for (std::size_t stride = 1; stride < size; stride *= 2) {
    for_each_pair(rows, stride, [](auto& low, auto& high) {
      const auto sum = low + high;
      high = low - high;
      low = sum;
    });
  }
  return rows;
}

template <typename Real>
Signal<Real> butterfly(const Layer<Real>& layer, const Signal<Real>& rows) {
  const std::size_t width = std::bit_ceil(layer.in_size);
  Signal<Real> result;
  for (std::size_t first = 0; first < rows.size(); first += layer.in_size) {
    const std::complex<Real>* matrix = layer.twiddle.data();
    for (std::size_t done = 0; done < layer.out_size; done += width) {
      Signal<Real> row(width);
      std::copy_n(&rows[first], layer.in_size, row.begin());
      apply_stack(layer, matrix, row);
      for (std::size_t i = 0; i < std::min(width, layer.out_size - done); ++i) {
        result.push_back(layer.bias.empty() ? row[i] : row[i] + layer.bias[done + i]);
      }
    }
  }
  return result;
}

template Signal<double> hadamard(Signal<double>, std::size_t);
template Signal<long double> hadamard(Signal<long double>, std::size_t);
template Signal<double> butterfly(const Layer<double>&, const Signal<double>&);
template Signal<long double> butterfly(const Layer<long double>&, const Signal<long double>&);

}  // namespace papilio::reference
