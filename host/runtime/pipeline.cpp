#include "runtime/pipeline.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/retries.hpp"

namespace papilio::detail {
namespace {

std::unique_ptr<Pipeline> build(Engine::State& engine, Tables& tables, Schedule schedule,
                                const DeviceLimits& limits) {
  // Every build is started before any is waited for.
  std::vector<std::pair<Kernel, std::shared_ptr<const Program>>> builds;
  for (Kernel& kernel : generate(schedule, limits)) {
    auto program = engine.programs.request(kernel.source, kernel.options);
    builds.emplace_back(std::move(kernel), std::move(program));
  }

  auto pipeline = std::make_unique<Pipeline>();
  for (auto& [kernel, program] : builds) {
    const compute::buffer table = tables.upload(engine, std::move(kernel.table));
    check_fit(pipeline->launches.emplace_back(kernel, program, table), engine);
  }
  pipeline->reads_output = std::ranges::any_of(
      schedule.passes, [](const Pass& pass) { return pass.source().memory == Memory::output; });
  pipeline->schedule = std::move(schedule);
  pipeline->limits = limits;
  return pipeline;
}

}  // namespace

void Pipeline::enqueue(Chain& chain, const Addresses& addresses) const {
  auto launch = launches.begin();
  if (schedule.relay) {
    const Address counters = addresses[Memory::scratch];
    chain.fill("clear a relay's counters", counters.memory, counters.first_byte,
               schedule.relay->batons * sizeof(cl_uint));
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
  std::unique_ptr<Pipeline> pipeline;
  std::string setbacks =
      build_with_retries(engine, request.limits, [&](const DeviceLimits& limits, Demands& demands) {
        request.limits = limits;
        Schedule schedule = planner(request);
        for (const Pass& pass : schedule.passes) demands.add(pass.group_size, pass.local_bytes);
        pipeline = build(engine, tables, std::move(schedule), limits);
      });
  pipeline->setbacks = std::move(setbacks);
  return pipeline;
}

}  // namespace papilio::detail
