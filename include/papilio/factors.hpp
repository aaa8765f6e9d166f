#pragma once

#include <papilio/problems.hpp>
#include <vector>

namespace papilio {

/// A learned butterfly on the host: its settings and its parameters. A complex number is its real
/// part followed by its imaginary part.
struct Factors {
  Butterfly layer;              ///< Set its batch, columns and scalar as you like, and plan it.
  std::vector<double> twiddle;  ///< Row-major, with the shape of twiddle_shape(layer).
  std::vector<double> bias{};   ///< (groups, out_size), if the layer has one.
};

}  // namespace papilio
