#include "runtime/retries.hpp"

#include <optional>
#include <utility>

namespace papilio::detail {
namespace {

/// Each costs a build, and six take any device's groups and tiles down to a few per cent.
constexpr std::size_t most_halvings = 6;
constexpr std::size_t least_local_bytes = 1024;

/// A kernel was built, but cannot run with the work-group size that it was planned for.
struct GroupTooLarge : DeviceError {
  GroupTooLarge(std::size_t planned, std::size_t most)
      : DeviceError(fmt::format("a kernel needs {} work-items in a group, but can have only {}",
                                planned, most),
                    CL_INVALID_WORK_GROUP_SIZE),
        allowed(most) {}

  std::size_t allowed;
};

bool lower(std::size_t& limit, std::size_t most) {
  return std::exchange(limit, std::min(limit, most)) > most;
}

/// Gives up one thing that the driver never promised. False when nothing is left to give up.
bool retreat(DeviceLimits& limits, const DeviceLimits& promised) {
  return lower(limits.local_bytes, promised.local_bytes) ||
         lower(limits.max_group_size, promised.max_group_size) ||
         lower(limits.shared_cache_bytes, 0) || lower(limits.ptx, 0) || lower(limits.registers, 0);
}

/// To half of what the kernels took, which may be far below the limits. False at the floor.
bool halve(DeviceLimits& limits, const Demands& demands) {
  const std::size_t group_size = std::min(demands.group_size, limits.max_group_size);
  const std::size_t local_bytes = std::min(demands.local_bytes, limits.local_bytes);
  const bool has_smaller_group = group_size > 1 && lower(limits.max_group_size, group_size / 2);
  return lower(limits.local_bytes, std::max(local_bytes / 2, least_local_bytes)) ||
         has_smaller_group;
}

}  // namespace

void check_fit(const Launch& launch, const Engine::State& engine) {
  const auto [group_size, local_bytes] = attempt("read a kernel's limits", [&] {
    const compute::device device(engine.device.id);
    const compute::kernel& kernel = launch.kernel();
    return std::pair(kernel.get_work_group_info<std::size_t>(device, CL_KERNEL_WORK_GROUP_SIZE),
                     kernel.get_work_group_info<cl_ulong>(device, CL_KERNEL_LOCAL_MEM_SIZE));
  });
  const Capabilities& capabilities = engine.capabilities;
  const std::size_t allowed =
      capabilities.reports_kernel_group_size ? group_size : capabilities.promised.max_group_size;
  if (launch.group_size() > allowed) throw GroupTooLarge(launch.group_size(), allowed);

  // Beyond the promised size the device's true limit is unknown, and the build was the test.
  const bool probing = capabilities.expected.local_bytes > capabilities.promised.local_bytes;
  if (!probing && local_bytes > capabilities.promised.local_bytes) {
    throw DeviceError(fmt::format("a kernel needs {} bytes of local memory, but the device has {}",
                                  local_bytes, capabilities.promised.local_bytes),
                      CL_OUT_OF_RESOURCES);
  }
}

std::string build_with_retries(const Engine::State& engine, DeviceLimits limits,
                               const std::function<void(const DeviceLimits&, Demands&)>& build) {
  std::string setbacks;
  std::optional<DeviceError> first;
  for (std::size_t halvings = 0;;) {
    Demands demands;
    try {
      build(limits, demands);
      return setbacks;
    } catch (const DeviceError& error) {
      // A smaller kernel does not help a device whose memory is full.
      if (error.status() == CL_MEM_OBJECT_ALLOCATION_FAILURE) throw;
      if (!first) first = error;
      const auto* group = dynamic_cast<const GroupTooLarge*>(&error);
      const bool has_lower_limits = (group != nullptr && group->allowed > 0 &&
                                     lower(limits.max_group_size, group->allowed)) ||
                                    retreat(limits, engine.capabilities.promised) ||
                                    (halvings++ < most_halvings && halve(limits, demands));
      if (!has_lower_limits) break;
      setbacks += fmt::format("Planned again with lower limits, because {}\n", error.what());
    } catch (const Error&) {
      if (!first) throw;
      break;  // The problem has no plan within the lower limits.
    }
  }
  throw DeviceError(fmt::format("{}\nNo plan with smaller kernels served either.", first->what()),
                    first->status());
}

}  // namespace papilio::detail
