#pragma once

#include <cstddef>

#include "plan/pass.hpp"
#include "plan/style.hpp"

// How well a round's accesses suit global memory.

namespace papilio::detail {

/// The most neighbours along `counter`, out of `available`, that can move as one vector.
std::size_t longest_run(const Access& access, Counter counter, std::size_t available,
                        std::size_t lanes, const Style& style);

/// Whether the lanes of an access lie side by side in memory, forwards or backwards, except where
/// its view folds.
bool folds_lanes(const Access& access);

/// Whether the lanes of a global access make up whole vectors in memory; see kernels/run.cl.
bool moves_in_blocks(const Access& access, std::size_t lanes, bool cpu);

/// Has a CPU store past its caches, if a source and a target of `bytes` fill them and each
/// butterfly stores whole lines. That spares it from reading them first.
void stream_stores(Pass& pass, std::size_t bytes, const Style& style);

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

}  // namespace papilio::detail
