#pragma once

#include <papilio/device.hpp>
#include <papilio/limits.hpp>

namespace papilio::detail {

/// What a driver promises, and what its device is known to do besides.
struct Capabilities {
  DeviceLimits promised;
  DeviceLimits expected;  ///< Plans try these first, and fall back on the promised ones.
  bool reports_kernel_group_size = true;  ///< CL_KERNEL_WORK_GROUP_SIZE can be believed.
};

Capabilities capabilities_of(cl_device_id id);

/// The public description of a device, with its expected limits.
Device describe_device(cl_device_id id);

}  // namespace papilio::detail
