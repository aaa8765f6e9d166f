#pragma once

#include "plan/pass.hpp"
#include "plan/style.hpp"

namespace papilio::detail {

/// Chooses the work-group size, deals the butterflies to the work-items and joins neighbouring
/// accesses into vectors. `has_columns`: the innermost dimension is not one that the pass sweeps.
void deal(Pass& pass, bool has_columns, const Style& style);

}  // namespace papilio::detail
