#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <papilio/export.h>
#include <papilio/limits.hpp>
#include <papilio/opencl.hpp>

namespace papilio {

enum class DeviceKind { gpu, cpu, other };

/// An OpenCL device, as its driver reports it.
struct Device {
  cl_device_id id = nullptr;
  DeviceKind kind = DeviceKind::other;
  std::string name;
  std::string platform;
  std::string driver;
  std::size_t memory_bytes = 0;
  DeviceLimits limits;
};

/// Every device of every platform. Throws Unsupported when there is none.
[[nodiscard]] PAPILIO_API std::vector<Device> devices();

/// The device that `selector` names: an index into devices(), "gpu", "cpu" or part of a name.
/// Without one, PAPILIO_DEVICE decides; without that, the best GPU, or else the CPU.
[[nodiscard]] PAPILIO_API Device find_device(std::string_view selector = {});

}  // namespace papilio
