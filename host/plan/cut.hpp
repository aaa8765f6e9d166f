#pragma once

#include <cstddef>
#include <vector>

#include "plan/arithmetic.hpp"
#include "plan/style.hpp"

namespace papilio::detail {

/// An axis to be transformed.
struct Line {
  std::size_t length = 1;
  std::size_t inner = 1;  ///< Elements on the axes with smaller strides.
  bool reverses = true;   ///< The first piece is the input's highest, and the output's lowest.
};

/// How a line is cut into pieces, in the order that they are swept.
struct Cut {
  Sizes pieces;
  bool joins = false;  ///< The first piece shares a pass with the last one of the line before.
};

/// The cuts that make the cheapest passes. The lines come innermost first, in an array of
/// `elements` elements.
std::vector<Cut> choose_cuts(const std::vector<Line>& lines, std::size_t elements,
                             const Style& style);

}  // namespace papilio::detail
