#include "verify/runner.hpp"

#include <new>

#include "checks/convolutions.hpp"
#include "checks/layer_rig.hpp"
#include "checks/long_transform.hpp"
#include "checks/monarch_arrays.hpp"
#include "checks/probes.hpp"

namespace papilio::verify {

template <typename Kind>
void Runner::check(const Kind& problem, const Case& work) {
  if (work.hooks) {
    checks::check_hooked(engine_, problem, {.direction = work.direction}, work.trial);
    return;
  }
  const std::string key = text_of({.problem = problem, .trial = {.tuning = work.trial.tuning}});
  if (!plans_.contains(key)) plans_.emplace(key, engine_.plan(problem, work.trial.tuning));
  const Transform& plan = plans_.at(key);
  if constexpr (requires { checks::has_properties(problem); }) {
    if (work.is_judged_by_properties())
      return checks::check_properties(engine_, plan, problem, work.direction, work.trial);
  }
  checks::check_direction(engine_, plan, checks::define(problem), work.direction, work.trial);
}

void Runner::check(const Convolution& problem, const Case& work) {
  work.hooks ? checks::check_hooked(engine_, problem, {}, work.trial)
             : checks::check(engine_, problem, work.trial);
}

void Runner::check(const Butterfly& problem, const Case& work) {
  const checks::LayerRig rig(engine_, problem, work.trial);
  rig.check_forward();
  if (work.hooks) checks::check_hooked(engine_, problem, {}, work.trial);
  if (work.direction == Direction::backward) rig.check_backward();
}

void Runner::check(const Monarch& problem, const Case& work) {
  checks::check(engine_, problem, work.trial.tally);
}

void Runner::check(const Case& work, checks::Tally& tally) {
  Case tallied = work;
  tallied.trial.tally = &tally;
  try {
    std::visit([&](const auto& problem) { this->check(problem, tallied); }, work.problem);
  } catch (const std::bad_alloc&) {
    throw Unsupported("out of host memory");
  }
}

}  // namespace papilio::verify
