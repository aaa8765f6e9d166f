#include "monarch/route.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "monarch/kernels.hpp"

namespace papilio::detail::monarch {
namespace {

void launch_kernel(Chain& chain, const Launch& launch, const KernelCall& call,
                   const Arguments& arguments) {
  Addresses addresses;
  for (std::size_t i = 0; i < call.arrays.size(); ++i) {
    addresses[kernel_slots.at(i)] = arguments.locate(call.arrays[i]);
  }
  launch.enqueue(chain, addresses);
}

}  // namespace

Route::Route(Engine::State& engine, Blas& blas, const Geometry& layer, Direction direction)
    : engine_(engine), blas_(blas), layer_(layer), direction_(direction) {}

Route& Route::build() {
  const std::scoped_lock lock(building_);
  if (launches_.empty()) {
    setbacks_ = build_with_retries(engine_, engine_.device.limits,
                                   std::bind_front(&Route::build_within, this));
  }
  return *this;
}

void Route::build_within(const DeviceLimits& limits, Demands& demands) {
  steps_ = plan_steps(layer_, direction_, limits);
  // Every build is started before any is waited for.
  std::vector<std::pair<const Kernel*, std::shared_ptr<const Program>>> builds;
  for (const Step& step : steps_.list) {
    if (const auto* call = std::get_if<KernelCall>(&step.work)) {
      demands.add(call->kernel.group_size, local_bytes(limits));
      builds.emplace_back(&call->kernel,
                          engine_.programs.request(call->kernel.source, call->kernel.options));
    }
  }
  for (const Step& step : steps_.list) {
    if (const auto* product = std::get_if<Product>(&step.work)) blas_.prepare(*product);
  }
  workspace_bytes_ = workspace_bytes(blas_, steps_);
  std::deque<Launch> launches;
  for (const auto& [kernel, program] : builds)
    check_fit(launches.emplace_back(*kernel, program, compute::buffer()), engine_);
  launches_ = std::move(launches);
}

void Route::check_room() const {
  check_reach(engine_, "scratch", steps_.scratch_elements, layer_.type);
  check_reach(engine_, "CLBlast's workspace", workspace_bytes_ / layer_.type.bytes(), layer_.type);
}

void Route::enqueue(Chain& chain, const Arguments& arguments) const {
  auto next_launch = launches_.begin();
  for (const Step& step : steps_.list) {
    const bool wanted =
        std::ranges::any_of(step.serves, [&](Role role) { return arguments.has(role); });
    if (const auto* call = std::get_if<KernelCall>(&step.work)) {
      const Launch& launch = *next_launch++;
      if (wanted) launch_kernel(chain, launch, *call, arguments);
    }
    if (!wanted) continue;
    if (const auto* zeros = std::get_if<Zeros>(&step.work)) {
      const Address start = arguments.locate(zeros->start);
      chain.fill("write zeros", start.memory, start.first_byte,
                 zeros->elements * layer_.type.bytes());
    } else if (const auto* product = std::get_if<Product>(&step.work)) {
      blas_.multiply(chain, *product, arguments);
    }
  }
}

std::string Route::explain() const {
  std::string text =
      fmt::format("{}{} passes, {} bytes of scratch\n", setbacks_, passes(), scratch_bytes());
  for (std::size_t number = 1; const Step& step : steps_.list) {
    std::string work = "zeros for the padding";
    if (const auto* product = std::get_if<Product>(&step.work)) {
      work = fmt::format("{}, by CLBlast {}", describe(*product),
                         blas_.is_batched(*product) ? "in one launch" : "block by block");
    } else if (const auto* call = std::get_if<KernelCall>(&step.work)) {
      work = call->summary;
    }
    text += fmt::format("pass {}, {}: {}\n", number++, step.purpose, work);
  }
  return text;
}

std::string Route::source() const {
  std::string text;
  for (const Step& step : steps_.list) {
    if (const auto* call = std::get_if<KernelCall>(&step.work)) text += call->kernel.source;
  }
  return text;
}

std::size_t workspace_bytes(const Blas& blas, const Steps& steps) {
  std::size_t most = 0;
  for (const Step& step : steps.list) {
    const auto* product = std::get_if<Product>(&step.work);
    if (product != nullptr && !blas.is_batched(*product))
      most = std::max(most, blas.workspace_bytes(*product));
  }
  return most;
}

}  // namespace papilio::detail::monarch
