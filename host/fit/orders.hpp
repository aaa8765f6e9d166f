#pragma once

#include <cstddef>
#include <vector>

#include "fit/target.hpp"

namespace papilio::detail::fitting {

/// The row or column of the matrix that each position of the butterfly stands for. Empty, each
/// stands for its own.
using Order = std::vector<std::size_t>;

struct Arrangement {
  Order rows{};
  Order columns{};
};

/// The arrangements that are worth trying. The first reorders nothing.
[[nodiscard]] std::vector<Arrangement> arrangements(const Target& target, std::size_t width);

[[nodiscard]] Order inverse(const Order& order);

}  // namespace papilio::detail::fitting
