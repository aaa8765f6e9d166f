#pragma once

#include <functional>

#include "plan/schedule.hpp"
#include "plan/style.hpp"

namespace papilio::detail {

/// Makes one of a schedule's passes, by its number, in some style.
using Lowering = std::function<Pass(std::size_t, const Style&)>;

/// Makes one launch of a schedule's passes, where that is possible and quicker.
void add_relay(Schedule& schedule, Placement placement, const Style& style, const Lowering& lower);

}  // namespace papilio::detail
