#include <papilio/plans.hpp>

#include <algorithm>

#include "runtime/plan_state.hpp"

namespace papilio {

std::size_t Plan::passes(Direction direction) const {
  return state().pipeline(direction).passes.size();
}

std::string Plan::explain(Direction direction) const {
  const detail::Pipeline& pipeline = state().pipeline(direction);
  return pipeline.setbacks + describe(pipeline.schedule);
}

std::string Plan::source(Direction direction) const {
  std::string text;
  for (const detail::Pass& pass : state().pipeline(direction).schedule.passes) {
    text += generate(pass).source;
  }
  return text;
}

std::size_t Plan::scratch_bytes(Placement placement) const {
  const auto needed = [&](Direction direction) {
    return state().pipeline(direction, placement).schedule.scratch_bytes;
  };
  return std::max(needed(Direction::forward),
                  state().has_inverse() ? needed(Direction::inverse) : 0);
}

}  // namespace papilio
