#include "runtime/pipeline.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace papilio::detail {
namespace {

/// A kernel was built, but cannot run with the work-group size that it was planned for.
struct GroupTooLarge : DeviceError {
  GroupTooLarge(std::size_t planned, std::size_t most)
      : DeviceError(fmt::format("a kernel needs {} work-items in a group, but can have only {}",
                                planned, most),
                    CL_INVALID_WORK_GROUP_SIZE),
        allowed(most) {}

  std::size_t allowed;
};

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

std::unique_ptr<Pipeline> build(Engine::State& engine, Tables& tables, Schedule schedule,
                                const DeviceLimits& limits) {
  // Every build is started before any is waited for.
  std::vector<std::pair<Kernel, std::shared_ptr<const Program>>> builds;
  for (Kernel& kernel : generate(schedule, limits)) {
    auto program = engine.programs.request(kernel.source, kernel.options);
    builds.emplace_back(std::move(kernel), std::move(program));
  }

  auto pipeline = std::make_unique<Pipeline>();
  for (const auto& [kernel, program] : builds) {
    const compute::buffer table = tables.upload(engine, kernel.table);
    check_fit(pipeline->launches.emplace_back(kernel, program, table), engine);
  }
  pipeline->reads_output = std::ranges::any_of(
      schedule.passes, [](const Pass& pass) { return pass.source().memory == Memory::output; });
  pipeline->schedule = std::move(schedule);
  pipeline->limits = limits;
  return pipeline;
}

/// Gives up one thing that the driver never promised. False when nothing is left to give up.
bool retreat(DeviceLimits& limits, const DeviceLimits& promised) {
  const auto lower = [](std::size_t& limit, std::size_t most) {
    return std::exchange(limit, std::min(limit, most)) > most;
  };
  return lower(limits.local_bytes, promised.local_bytes) ||
         lower(limits.max_group_size, promised.max_group_size) ||
         lower(limits.shared_cache_bytes, 0) || std::exchange(limits.ptx, 0) != 0 ||
         std::exchange(limits.registers, 0) != 0;
}

}  // namespace

void Pipeline::enqueue(Chain& chain, const Addresses& addresses) const {
  auto launch = launches.begin();
  if (schedule.relay) {
    constexpr cl_uint zero = 0;
    const Address counters = addresses[Memory::scratch];
    chain.enqueue("clear a relay's counters", clEnqueueFillBuffer, counters.memory, &zero,
                  sizeof(zero), counters.first_byte, schedule.relay->batons * sizeof(zero));
    return launch->enqueue(chain, addresses);
  }
  for (const Pass& pass : schedule.passes) {
    launch++->enqueue(chain, addresses);
    for (const Sum& sum : pass.sums) {
      if (addresses[sum.target.memory].memory != nullptr) launch->enqueue(chain, addresses);
      ++launch;
    }
  }
}

std::unique_ptr<const Pipeline> build_pipeline(Engine::State& engine, Tables& tables,
                                               const Planner& planner, Request request) {
  std::string setbacks;
  const auto note = [&](const DeviceError& error) {
    setbacks += fmt::format("Planned again with lower limits, because {}\n", error.what());
  };
  while (true) {
    Schedule schedule = planner(request);
    engine.check_allocation("scratch", schedule.scratch_bytes);
    try {
      auto pipeline = build(engine, tables, std::move(schedule), request.limits);
      pipeline->setbacks = setbacks;
      return pipeline;
    } catch (const GroupTooLarge& error) {
      if (error.allowed == 0 || error.allowed >= request.limits.max_group_size) throw;
      request.limits.max_group_size = error.allowed;
      note(error);
    } catch (const DeviceError& error) {
      if (!retreat(request.limits, engine.capabilities.promised)) throw;
      note(error);
    }
  }
}

}  // namespace papilio::detail
