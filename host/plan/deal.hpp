#pragma once

#include "plan/pass.hpp"
#include "plan/style.hpp"

namespace papilio::detail {

/// Chooses the work-group size, deals the butterflies to the work-items and joins neighbouring
/// accesses into vectors. `has_columns`: the innermost dimension is not one that the pass sweeps.
void deal(Pass& pass, bool has_columns, const Style& style);

/// The same for a backward pass, whose rounds must all deal a butterfly to the same work-item.
/// Returns how many groups a compute unit runs at once.
std::size_t deal_for_tour(Pass& pass, std::size_t stages, const Style& style);

/// Left alone, the compiler takes registers so freely that too few groups may fit a compute unit to
/// overlap their memory traffic with each other's arithmetic. Returns how many will.
std::size_t limit_registers(Pass& pass, std::size_t needed, const Style& style);

}  // namespace papilio::detail
