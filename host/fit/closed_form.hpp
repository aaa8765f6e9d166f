#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include <papilio/fit.hpp>

#include "fit/target.hpp"

namespace papilio::detail::fitting {

[[nodiscard]] inline std::size_t width_for(std::size_t columns, const FitOptions& options) {
  return options.width.value_or(std::max<std::size_t>(std::bit_ceil(columns), 2));
}

/// The best layer of one or two blocks that needs no iteration, or the first within the tolerance.
[[nodiscard]] Factors closed_form(const Target& target, const FitOptions& options);

}  // namespace papilio::detail::fitting
