#pragma once

#include <cstddef>

#include <papilio/fit.hpp>

#include "fit/target.hpp"

namespace papilio::detail::fitting {

struct Descended {
  Factors factors;  ///< The best that were seen.
  std::size_t steps = 0;
};

/// Improves on `start`, whose error is `error`, with Adam on the device.
[[nodiscard]] Descended descend(const Engine& engine, const Target& target, const Factors& start,
                                double error, const FitOptions& options);

}  // namespace papilio::detail::fitting
