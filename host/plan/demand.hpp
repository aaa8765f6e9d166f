#pragma once

#include <cstddef>
#include <span>

#include "plan/cut.hpp"
#include "plan/tile.hpp"

// Estimates of a pass, from before its sweeps exist.

namespace papilio::detail {

/// What the sweeps over one piece of a line ask of a tile.
struct Demand {
  std::size_t piece = 1;
  std::size_t values = 1;  ///< In their largest array.
  std::size_t stored = 1;  ///< Along their axis, during the sweeps along the others.
  Exchange exchange = Exchange::in_place;
  double cost = 0;  ///< In copies, beyond that of moving the data.
};

Demand demand_of(const Line& line, std::size_t piece, bool is_first, const Style& style);

/// The tile of a pass that begins with `rest` of `line` left, in an array of `elements` elements.
/// It has three dimensions: the columns inside its pieces, the pieces, and all that is outside.
Tile sketch(const Line& line, std::size_t rest, std::span<const Demand> demands,
            std::size_t elements, const Style& style);

}  // namespace papilio::detail
