#include <papilio/plans.hpp>

#include "runtime/plan_state.hpp"

namespace papilio {

void Plan::bind(std::vector<HookArgument> arguments) {
  state().check_hook_arguments(arguments);
  settings_.hook_arguments = std::move(arguments);
}

std::size_t Plan::passes(Direction direction) const {
  return state().pipeline(direction).schedule.passes.size();
}

std::string Plan::explain(Direction direction) const {
  const detail::Pipeline& pipeline = state().pipeline(direction);
  return state().recalled(direction).note + pipeline.setbacks + describe(pipeline.schedule);
}

std::string Plan::source(Direction direction) const {
  std::string text;
  const detail::Pipeline& pipeline = state().pipeline(direction);
  for (const detail::Kernel& kernel : generate(pipeline.schedule, pipeline.limits))
    text += kernel.source;
  return text;
}

}  // namespace papilio
