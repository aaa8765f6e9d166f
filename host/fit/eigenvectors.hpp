#pragma once

#include <array>

namespace papilio::detail::fitting {

using Vector4 = std::array<double, 4>;
using Matrix4 = std::array<Vector4, 4>;

struct Eigenpair {
  double value = 0;
  Vector4 vector{};
};

/// The orthonormal eigenvectors of a positive semidefinite matrix, by falling eigenvalue.
[[nodiscard]] std::array<Eigenpair, 4> eigenvectors(Matrix4 matrix);

}  // namespace papilio::detail::fitting
