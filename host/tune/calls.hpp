#pragma once

#include <span>
#include <vector>

#include "runtime/batch.hpp"

// A winner is timed on one kind of call, and then serves all of its direction.

namespace papilio::detail {

/// The kind that is timed, out of place, and then the others that an untuned plan can run.
std::vector<Request> calls_of(const Problem& problem, const DeviceLimits& limits,
                              Direction direction);

/// Throws Error unless each of them can run with `tuning`.
void check_plannable(const Problem& problem, std::span<const Request> calls, const Tuning& tuning);

}  // namespace papilio::detail
