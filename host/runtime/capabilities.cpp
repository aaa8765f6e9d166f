#include "runtime/capabilities.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include <CL/cl_ext.h>
#include <boost/compute/device.hpp>
#include <boost/compute/platform.hpp>

#include "runtime/driver.hpp"

namespace papilio::detail {
namespace {

DeviceKind kind_of(const compute::device& device) {
  if ((device.type() & CL_DEVICE_TYPE_GPU) != 0) return DeviceKind::gpu;
  if ((device.type() & CL_DEVICE_TYPE_CPU) != 0) return DeviceKind::cpu;
  return DeviceKind::other;
}

DeviceLimits reported_limits(const compute::device& device) {
  const auto item_sizes = device.get_info<std::vector<std::size_t>>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  return {.local_bytes = device.local_memory_size(),
          .max_group_size = std::min(device.max_work_group_size(), item_sizes.front()),
          .compute_units = device.compute_units(),
          .max_allocation_bytes = device.max_memory_alloc_size(),
          .fp64 = device.supports_extension("cl_khr_fp64")};
}

/// Everything that papilio knows about particular vendors and kinds of device.
void apply_quirks(const compute::device& device, Capabilities& capabilities) {
  if (kind_of(device) == DeviceKind::cpu) {
    capabilities.promised.vector_bytes = capabilities.expected.vector_bytes =
        device.get_info<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) * sizeof(cl_float);
    capabilities.promised.cpu_cache_bytes = capabilities.expected.cpu_cache_bytes =
        device.get_info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  }
  // These are facts about NVIDIA's driver. Others, such as PoCL, can drive the same cards.
  if (device.platform().vendor().starts_with("NVIDIA")) {
    capabilities.expected.registers = device.get_info<cl_uint>(CL_DEVICE_REGISTERS_PER_BLOCK_NV);
    const auto major = device.get_info<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV);
    capabilities.expected.ptx =
        10 * major + device.get_info<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
    // It answers 256 for kernels that launch with 1024.
    capabilities.reports_kernel_group_size = false;
    // It reports 48 KiB everywhere. Compute capability 9 is where more has been seen to run.
    if (major == 9) {
      capabilities.expected.local_bytes = std::size_t{224} << 10;
      // Nor does it report this. Groups start in order, which CUDA's own scans rely on too.
      capabilities.expected.shared_cache_bytes = std::size_t{50} << 20;
    }
  }
}

}  // namespace

Capabilities capabilities_of(cl_device_id id) {
  return attempt("read a device's limits", [id] {
    const compute::device device(id);
    const DeviceLimits reported = reported_limits(device);
    Capabilities capabilities{.promised = reported, .expected = reported};
    apply_quirks(device, capabilities);
    return capabilities;
  });
}

Device describe_device(cl_device_id id) {
  return attempt("describe a device", [id] {
    const compute::device device(id);
    return Device{.id = id,
                  .kind = kind_of(device),
                  .name = device.name(),
                  .platform = device.platform().name(),
                  .driver = device.driver_version(),
                  .memory_bytes = device.global_memory_size(),
                  .limits = capabilities_of(id).expected};
  });
}

}  // namespace papilio::detail
