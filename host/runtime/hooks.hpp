#pragma once

#include <memory>
#include <papilio/hooks.hpp>
#include <span>
#include <string>
#include <vector>

#include "plan/schedule.hpp"
#include "runtime/engine_state.hpp"

#include <boost/compute/kernel.hpp>

namespace papilio::detail {

/// Throws unless the names and the types are sound. Null if there is no hook.
std::shared_ptr<const Hooks> checked(const Hooks& hooks);

/// A plan's hooks compiled by themselves, which tells the caller's faults from papilio's.
class HookProbe {
 public:
  /// Throws InvalidArgument with the compiler's message.
  HookProbe(Engine::State& engine, const Hooks& hooks, const Schedule& schedule);

  void check(std::span<const HookArgument> arguments) const;

 private:
  std::vector<std::string> types_;
  cl_context context_;
  compute::program program_;
};

void set_argument(compute::kernel& kernel, std::size_t index, const HookArgument& argument);

}  // namespace papilio::detail
