#pragma once

#include <cstddef>

#include "plan/pass.hpp"
#include "plan/style.hpp"

namespace papilio::detail {

/// Whether the lanes of a global access make up whole vectors in memory; see kernels/run.cl.
bool moves_in_blocks(const Access& access, std::size_t lanes);

/// Whether a round would reach global memory in pieces too small to be quick, although its values
/// lie close together.
bool scatters(const Access& access, std::size_t radix, std::size_t lanes, bool loads,
              const Style& style);

/// The same for an access that jumps about within rows of `length` contiguous elements.
bool scatters_in_rows(const Access& access, std::size_t length, std::size_t lanes, bool loads,
                      const Style& style);

/// The neighbouring elements that one butterfly of a copying round should hold, out of `length`.
std::size_t staged_run(std::size_t length, std::size_t parts, std::size_t lanes,
                       const Style& style);

/// Chooses the work-group size, deals the butterflies to the work-items and joins neighbouring
/// accesses into vectors. `has_columns`: the innermost dimension is not one that the pass sweeps.
void deal(Pass& pass, bool has_columns, const Style& style);

}  // namespace papilio::detail
