#pragma once

#include "plan/array.hpp"
#include "plan/banks.hpp"
#include "plan/pass.hpp"
#include "plan/sweep.hpp"
#include "plan/tile.hpp"

namespace papilio::detail {

/// The pass that takes `tile` through the sweeps of `leg`.
Pass list_rounds(const Leg& leg, const Tile& tile, const Array& source, const Array& target,
                 const Style& style, Padding& padding);

}  // namespace papilio::detail
