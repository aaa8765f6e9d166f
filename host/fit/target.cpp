#include "fit/target.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include <fmt/core.h>

#include <papilio/error.hpp>

#include "fit/probe.hpp"

namespace papilio::detail::fitting {
namespace {

template <typename Real>
std::vector<Complex> widen(HostInput matrix) {
  std::vector<Complex> values(matrix.bytes.size() / matrix.type.bytes());
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::array<Real, 2> parts{};
    std::memcpy(parts.data(), &matrix.bytes[i * matrix.type.bytes()], matrix.type.bytes());
    values[i] = {parts[0], parts[1]};
  }
  return values;
}

std::vector<Complex> read(HostInput matrix, std::size_t rows, std::size_t columns) {
  if (matrix.type.scalar_bytes() < sizeof(float) || !matrix.imaginary_bytes.empty()) {
    throw InvalidArgument("the matrix must be one array of f32 or f64, real or complex");
  }
  if (matrix.bytes.size() != rows * columns * matrix.type.bytes()) {
    throw InvalidArgument(fmt::format("the matrix has {} elements, but {} rows of {} make {}",
                                      matrix.bytes.size() / matrix.type.bytes(), rows, columns,
                                      rows * columns));
  }
  return matrix.type.scalar == Scalar::f64 ? widen<double>(matrix) : widen<float>(matrix);
}

/// Divides by 2^shift, and returns the squared norm that is left.
double scale_down(std::vector<Complex>& values, int shift) {
  double energy = 0;
  for (Complex& value : values) {
    value = {std::ldexp(value.real(), -shift), std::ldexp(value.imag(), -shift)};
    energy += std::norm(value);
  }
  return energy;
}

}  // namespace

Target::Target(HostInput matrix, std::size_t row_count, std::size_t column_count)
    : rows(row_count),
      columns(column_count),
      type(matrix.type),
      values(read(matrix, rows, columns)) {
  double largest = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i].real()) || !std::isfinite(values[i].imag())) {
      throw InvalidArgument(fmt::format("the matrix has a NaN or an infinity at row {}, column {}",
                                        i / columns, i % columns));
    }
    largest = std::max({largest, std::abs(values[i].real()), std::abs(values[i].imag())});
  }
  if (largest == 0) return;
  const int magnitude = std::ilogb(largest);
  const double row_energy = scale_down(values, magnitude) / static_cast<double>(rows);
  const auto row_magnitude = static_cast<int>(std::lround(std::log2(row_energy) / 2));
  energy = scale_down(values, row_magnitude);
  exponent = magnitude + row_magnitude;
}

double Target::relative(double squared_error) const {
  return squared_error == 0 ? 0 : std::sqrt(squared_error / energy);
}

double Target::error_of(const Factors& factors) const {
  const Probe probe(*this, factors.layer);
  const std::vector<double> dense = to_dense({probe.layer, factors.twiddle});
  double squared_error = 0;
  for (std::size_t output = 0; output < probe.outputs(); ++output) {
    for (std::size_t input = 0; input < probe.layer.batch; ++input) {
      const std::size_t i = output * probe.layer.in_size + input;
      const Complex entry = type.complex ? Complex(dense[2 * i], dense[2 * i + 1]) : dense[i];
      squared_error += std::norm(entry - probe.expected(input, output));
    }
  }
  return relative(squared_error);
}

Factors Target::unscaled(Factors factors) const {
  // Each stage takes a share of the exponent, which keeps the weights far from overflow.
  const std::vector<std::size_t> shape = twiddle_shape(factors.layer);
  const auto stages = static_cast<int>(shape[1] * shape[2]);
  const std::size_t per_stage = factors.twiddle.size() / (shape[0] * shape[1] * shape[2]);
  for (std::size_t i = 0; i < factors.twiddle.size(); ++i) {
    const int stage = static_cast<int>(i / per_stage) % stages;
    const int share = exponent * (stage + 1) / stages - exponent * stage / stages;
    factors.twiddle[i] = std::ldexp(factors.twiddle[i], share);
  }
  return factors;
}

}  // namespace papilio::detail::fitting
