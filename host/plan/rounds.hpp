#pragma once

#include "plan/array.hpp"
#include "plan/banks.hpp"
#include "plan/pass.hpp"
#include "plan/sweep.hpp"
#include "plan/tile.hpp"

namespace papilio::detail {

/// The pass that takes `tile` through the sweeps of a leg. It uses the local arrays as they
/// are given, and adds dense ones if there are none.
Pass list_rounds(const Leg& unstaged, const Tile& tile, const Array& source, const Array& target,
                 const Style& style, std::vector<LocalArray>& local_arrays);

}  // namespace papilio::detail
