#pragma once

#include <array>

#include <papilio/limits.hpp>

namespace papilio::test {

/// Each is short of something: local memory, work-items, double precision or room for an array.
inline constexpr std::array modest_devices{
    DeviceLimits{.local_bytes = 1 << 10, .max_group_size = 32},
    DeviceLimits{.local_bytes = 4 << 10, .max_group_size = 1},
    DeviceLimits{.local_bytes = 16 << 10, .max_group_size = 96, .fp64 = true},
    DeviceLimits{.local_bytes = 32 << 10, .max_group_size = 256, .max_allocation_bytes = 8 << 20}};

}  // namespace papilio::test
