#pragma once

#include <cstddef>

#include "plan/pass.hpp"

namespace papilio::detail {

/// The cache lines that a global access touches in one tile.
struct Footprint {
  Layout offsets{};  ///< Of each line, by its position among them.
  std::size_t lines = 0;
};

/// It has no lines where a view takes the tile to places that its offset does not tell.
Footprint footprint_of(const Access& access);

}  // namespace papilio::detail
