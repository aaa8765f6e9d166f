#pragma once

#include <array>
#include <span>
#include <vector>

#include "fit/block.hpp"
#include "fit/plane_map.hpp"

namespace papilio::detail::fitting {

/// Anything thinner may be the rounding of an f32 matrix, or of a Gram matrix.
inline constexpr double least_thickness = 1e-7;

/// A node that holds two real numbers, or one and a zero.
struct PlaneNode {
  std::array<PlaneMap, 2> edges;  ///< From its children.
  double thickness = 0;  ///< Its slice's second singular value over the first; 0 for rank one.
};

/// For each node, the change of coordinates after which its two numbers are the parts of one
/// complex number: the edges between nodes of rank two then become complex multiplications.
[[nodiscard]] std::vector<PlaneMap> complex_frames(std::span<const PlaneNode> nodes,
                                                   const Block& block);

}  // namespace papilio::detail::fitting
