#include <cmath>

#include "reference/lines.hpp"
#include "reference/reference.hpp"

namespace papilio::reference {
namespace {

template <typename Real>
void flip_signs(Signal<Real>& values, const std::vector<std::int8_t>& signs) {
  if (signs.empty()) return;
  for (std::size_t i = 0; i < values.size(); ++i) values[i] *= signs[i % signs.size()];
}

/// Multiplies a line by a square matrix, or by its transpose.
template <typename Real>
void multiply(const std::vector<std::int8_t>& matrix, bool transposed, Line<Real> line) {
  const Signal<Real> old(line.begin(), line.end());
  const std::size_t order = line.size();
  for (std::size_t row = 0; row < order; ++row) {
    line[row] = 0;
    for (std::size_t column = 0; column < order; ++column) {
      const std::size_t entry = transposed ? column * order + row : row * order + column;
      line[row] += matrix[entry] > 0 ? old[column] : -old[column];
    }
  }
}

}  // namespace

std::size_t outer_order(const Hadamard& problem) {
  return std::max<std::size_t>(std::lround(std::sqrt(problem.outer.size())), 1);
}

template <typename Real>
Signal<Real> hadamard(Signal<Real> rows, std::size_t size) {
  for (std::size_t stride = 1; stride < size; stride *= 2) {
    for (std::size_t run = 0; run < rows.size(); run += 2 * stride) {
      for (std::size_t low = run; low < run + stride; ++low) {
        const auto sum = rows[low] + rows[low + stride];
        rows[low + stride] = rows[low] - rows[low + stride];
        rows[low] = sum;
      }
    }
  }
  return rows;
}

template <typename Real>
Signal<Real> hadamard(const Hadamard& problem, Signal<Real> rows, Sign sign) {
  const bool inverse = sign == Sign::inverse;
  const std::size_t group = problem.group.value_or(problem.size);
  const std::size_t order = outer_order(problem);

  if (!inverse) flip_signs(rows, problem.signs);
  rows = hadamard(std::move(rows), group / order);
  if (!problem.outer.empty()) {
    transform_lines(rows, Axis({order, group / order}, 0),
                    [&](Line<Real> line) { multiply(problem.outer, inverse, line); });
  }
  if (inverse) flip_signs(rows, problem.signs);
  return scaled(std::move(rows), problem.scale * norm_factor(problem.norm, sign, group));
}

template Signal<double> hadamard(Signal<double>, std::size_t);
template Signal<long double> hadamard(Signal<long double>, std::size_t);
template Signal<double> hadamard(const Hadamard&, Signal<double>, Sign);
template Signal<long double> hadamard(const Hadamard&, Signal<long double>, Sign);

}  // namespace papilio::reference
