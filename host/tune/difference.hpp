#pragma once

#include <cstddef>
#include <span>

#include "runtime/batch.hpp"

// How far apart the results of two plans are, and how far they may be.

namespace papilio::detail {

/// Relative: in the L2 norm, or from the largest scalars if that is worse. A NaN makes it NaN,
/// unless it is expected in an array with gaps. Such a gap must hold one too, if `checks_gaps`.
double difference(std::span<const std::byte> actual, std::span<const std::byte> expected,
                  const Extent& extent, bool checks_gaps = true);

/// The accuracy bound of a result, for two plans that have `passes` between them.
double tolerance(const Problem& problem, Memory result, std::size_t passes);

}  // namespace papilio::detail
