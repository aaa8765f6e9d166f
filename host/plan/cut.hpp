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
  bool real = false;      ///< The first piece transforms real data, and keeps half of its bins.
  bool viewed = false;    ///< Its ends go through views, or may.
  std::size_t stored = length;  ///< Its length while a tile's other axes are transformed.
  bool learned = false;         ///< Lanes cannot go along its other pieces.
  bool mirrors = false;         ///< As for the Tile of its last piece, if it has several.
};

/// How a line is cut into pieces, in the order that they are swept.
struct Cut {
  Sizes pieces;
  bool convolves = false;  ///< They are the pieces of Bluestein's convolution, and share no pass.
  bool joins = false;      ///< The first piece shares a pass with the last one of the line before.
};

/// The cuts that make the cheapest passes. The lines come innermost first, in an array of
/// `elements` elements.
std::vector<Cut> choose_cuts(const std::vector<Line>& lines, std::size_t elements,
                             const Style& style);

}  // namespace papilio::detail
