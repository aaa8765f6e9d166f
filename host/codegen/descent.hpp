#pragma once

#include <array>
#include <vector>

#include "codegen/kernel.hpp"

namespace papilio::detail {

/// The next step of an optimizer; see kernels/optimizer.cl.
struct Descent {
  Scalar scalar = Scalar::f32;
  std::size_t scalars = 0;
  std::size_t moments = 0;
  double rate = 0;
  double weight_decay = 0;
  std::array<double, 2> fading{};
  double epsilon = 0;
  std::size_t steps = 0;  ///< That it has taken.
};

/// Its input is the gradient, its output the parameters, and its scratch the moments.
Kernel generate(const Descent& descent, const DeviceLimits& limits);

std::vector<std::byte> parameters_of(const Descent& descent);

}  // namespace papilio::detail
