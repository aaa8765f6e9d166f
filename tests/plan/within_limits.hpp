#pragma once

#include <doctest/doctest.h>

#include "plan/planner.hpp"

namespace papilio::detail {

inline void check_limits(const Schedule& schedule, const DeviceLimits& limits) {
  INFO(describe(schedule));
  for (const Pass& pass : schedule.passes) {
    CHECK(pass.local_bytes <= limits.local_bytes);
    CHECK(pass.group_size <= limits.max_group_size);
  }
}

}  // namespace papilio::detail
