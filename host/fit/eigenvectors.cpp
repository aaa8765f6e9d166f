#include "fit/eigenvectors.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>

namespace papilio::detail::fitting {
namespace {

/// One of Jacobi's rotations, which zeroes matrix[p][q]. Returns false if that was negligible.
bool rotate(Matrix4& matrix, Matrix4& vectors, std::size_t p, std::size_t q) {
  const double trace = matrix[0][0] + matrix[1][1] + matrix[2][2] + matrix[3][3];
  if (std::abs(matrix[p][q]) <= std::numeric_limits<double>::epsilon() * std::abs(trace)) {
    return false;
  }
  const double slope = (matrix[q][q] - matrix[p][p]) / (2 * matrix[p][q]);
  const double tangent = 1 / (slope + std::copysign(std::sqrt(slope * slope + 1), slope));
  const double cosine = 1 / std::sqrt(tangent * tangent + 1);
  const auto turn = [&](double& x, double& y) {
    const double old_x = x;
    x = cosine * (x - tangent * y);
    y = cosine * (y + tangent * old_x);
  };
  for (std::size_t i = 0; i < 4; ++i) turn(matrix[p][i], matrix[q][i]);
  for (std::size_t i = 0; i < 4; ++i) turn(matrix[i][p], matrix[i][q]);
  for (std::size_t i = 0; i < 4; ++i) turn(vectors[p][i], vectors[q][i]);
  matrix[p][q] = matrix[q][p] = 0;
  return true;
}

}  // namespace

std::array<Eigenpair, 4> eigenvectors(Matrix4 matrix) {
  Matrix4 vectors{};
  for (std::size_t i = 0; i < 4; ++i) vectors[i][i] = 1;
  constexpr int max_sweeps = 20;  // Convergence is quadratic, and takes about five.
  bool rotated = true;
  for (int sweep = 0; rotated && sweep < max_sweeps; ++sweep) {
    rotated = false;
    for (std::size_t p = 0; p < 4; ++p) {
      for (std::size_t q = p + 1; q < 4; ++q) rotated |= rotate(matrix, vectors, p, q);
    }
  }
  std::array<Eigenpair, 4> pairs;
  for (std::size_t i = 0; i < 4; ++i) pairs[i] = {std::max(matrix[i][i], 0.0), vectors[i]};
  std::ranges::sort(pairs, std::greater{}, &Eigenpair::value);
  return pairs;
}

}  // namespace papilio::detail::fitting
