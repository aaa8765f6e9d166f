#pragma once

#include <string>
#include <vector>

#include "checks/checks.hpp"

namespace papilio::checks {

/// Which hooks a plan is given.
struct Probes {
  bool load = true;
  bool store = true;
  bool stores_real = false;
  Direction direction = Direction::forward;
  std::size_t period = 0;
};

/// Hooks whose results show a wrong index, a call on padding, a missed or a repeated call, and a
/// scale that comes after them. They report an index outside the array instead of using it.
class ProbeHooks {
 public:
  /// The layouts are those of the plan without hooks.
  ProbeHooks(const Engine& engine, const Probes& probes, const ArrayLayout& source,
             const ArrayLayout& target);

  /// Plans with the hooks and passes their arguments.
  template <typename Problem>
  [[nodiscard]] auto plan(const Problem& problem, const Tuning& tuning) const {
    return engine_.plan(problem, hooks_, tuning).with(arguments_);
  }

  /// `run` enqueues such a plan, but describes the problem without hooks.
  void check(Run run, const Trial& trial) const;

 private:
  /// Adds the arguments of a hook, and returns the gains among them.
  Values add_arguments(const ArrayLayout& array, unsigned seed);

  Engine engine_;
  Probes probes_;
  Tensor strays_;
  Hooks hooks_;
  std::vector<HookArgument> arguments_;
  Values load_gains_;
  Values store_gains_;
};

std::string name_of(const Probes& probes);

// As check(), with hooks, in the one direction that has them.
template <typename Problem>
Transform check_hooked(const Engine& engine, const Problem& problem, const Probes& probes = {},
                       Trial trial = {}) {
  const Definition definition = define(problem);
  const Direction direction = probes.direction;
  const ProbeHooks hooks(engine, probes, definition.source(direction),
                         definition.target(direction));
  Transform plan = hooks.plan(problem, trial.tuning);
  trial.in_place &= !definition.input.overlaps_itself();
  in_context(plan.explain(direction),
             [&] { hooks.check(run_of(engine, plan, definition, direction), trial); });
  return plan;
}
Convolver check_hooked(const Engine& engine, const Convolution& problem, const Probes& probes = {},
                       const Trial& trial = {});
Layer check_hooked(const Engine& engine, const Butterfly& problem, const Probes& probes = {},
                   const Trial& trial = {});

}  // namespace papilio::checks
