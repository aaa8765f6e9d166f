#pragma once

#include "runtime/plan_state.hpp"
#include "tune/search.hpp"

namespace papilio::detail {

/// The real arena of a plan's problem, on its device and by the host's clock. It has a queue of
/// its own, and keeps its kernels off the disk.
Arena arena_of(const Plan::State& plan, const TuneOptions& options);

/// Searches in `arena`, and remembers the outcome among the winners of the plan's engine.
TuneResult tune_in(const Arena& arena, const Plan::State& plan, Direction direction);

}  // namespace papilio::detail
