#pragma once

#include <cmath>
#include <cstddef>

#include <papilio/plans.hpp>
#include <papilio/problems.hpp>

namespace papilio::detail {

/// The factor for a transform that, there and back, would multiply its data by `length`.
inline long double norm_scale(Norm norm, Direction direction, std::size_t length) {
  const auto n = static_cast<long double>(length);
  if (norm == Norm::ortho) return 1 / std::sqrt(n);
  return (norm == Norm::forward) == (direction == Direction::forward) ? 1 / n : 1;
}

}  // namespace papilio::detail
