#pragma once

#include <functional>

#include "plan/schedule.hpp"
#include "plan/style.hpp"

namespace papilio::detail {

/// Makes one launch of a schedule's passes where that is possible and quicker. `lower` makes a pass
/// again, by its number, in another style.
void add_relay(Schedule& schedule, Placement placement, const Style& style,
               const std::function<Pass(std::size_t, const Style&)>& lower);

}  // namespace papilio::detail
