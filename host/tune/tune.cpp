#include <cmath>

#include "tune/arena.hpp"
#include "tune/key.hpp"

namespace papilio {

TuneResult detail::tune_in(const Arena& arena, const Plan::State& plan, Direction direction) {
  const Device& device = plan.engine().device;
  const WinnerStore& winners = plan.engine().winners;
  const std::string key = key_of(device, plan.problem(), direction);
  if (winners.is_on()) winners.prepare(key);
  const std::optional<Tuning> earlier =
      recall(plan.engine(), plan.problem()).at(static_cast<std::size_t>(direction)).winner;

  const Schedule untuned = schedule_of(plan.problem(), {device.limits, {}, direction});
  TuneResult result =
      search(arena, knobs_for(plan.problem(), device.limits, untuned.passes.size()), earlier);

  if (!winners.is_on()) return result;
  if (result.tuning != earlier.value_or(Tuning{})) winners.store(key, result.tuning);
  if (result.tuning != Tuning{}) result.file = winners.file_of(key).string();
  return result;
}

TuneResult Plan::tune(const TuneOptions& options) const {
  if (!std::isfinite(options.seconds) || options.seconds < 0)
    throw InvalidArgument(fmt::format("seconds is {}: give a time from 0 up", options.seconds));
  if (state().has_hooks()) throw InvalidArgument("a plan with hooks cannot be tuned");
  if (std::holds_alternative<Convolution>(state().problem()) &&
      options.direction != Direction::forward) {
    throw InvalidArgument("direction is inverse, but a convolution runs only forward");
  }
  return detail::tune_in(detail::arena_of(state(), options), state(), options.direction);
}

}  // namespace papilio
