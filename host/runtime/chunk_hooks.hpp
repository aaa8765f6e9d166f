#pragma once

#include <vector>

#include <papilio/hooks.hpp>

#include "runtime/batch.hpp"

// The caller's hooks on a chunk, where `index` must still number the elements of the whole array.

namespace papilio::detail {

/// Wraps each hook in one with a last parameter, the number of the chunk's first element. `batch`
/// and `schedule` are those of the whole, in the hooks' direction.
Hooks chunk_hooks(Hooks hooks, const Batch& batch, const Schedule& schedule, const Sizes& lengths);

/// The caller's arguments, with those numbers.
std::vector<HookArgument> chunk_arguments(const Hooks& hooks, const Batch& batch,
                                          const Chunk& chunk, std::vector<HookArgument> arguments);

}  // namespace papilio::detail
