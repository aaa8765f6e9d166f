#pragma once

// Checks of a device against the host reference. Each throws Mismatch if the device fails it.

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include <papilio/papilio.hpp>

#include "checks/definition.hpp"
#include "checks/guarded_array.hpp"
#include "checks/mismatch.hpp"
#include "checks/values.hpp"

namespace papilio::checks {

/// The worst of a number of relative errors.
struct Tally {
  double error = 0;
  double share = 0;  ///< Of its bound.
};

/// How check() plans and runs a problem.
struct Trial {
  Tuning tuning{};
  std::size_t in_offset = GuardedArray::guard_elements;
  std::size_t out_offset = GuardedArray::guard_elements;
  bool in_place = true;      ///< As well as out of place, where the two arrays can share memory.
  bool own_scratch = false;  ///< Lends the plan exactly the scratch that it asks for, with guards.
  Tally* tally = nullptr;
};

inline constexpr Trial odd_offsets{.in_offset = 1, .out_offset = 3};
inline constexpr Trial out_of_place{.in_place = false};

std::string describe(const Engine& engine);

void check_error(double error, double bound, std::string_view result, Tally* tally = nullptr);

/// Another queue on the engine's device. It is out of order if the device offers that.
boost::compute::command_queue unordered_queue(const Engine& engine);

/// Lends a call this much scratch, with guards, and waits for it. Zero bytes lend none.
void run_with_scratch(const Engine& engine, std::size_t bytes,
                      const std::function<Event(Scratch)>& enqueue);

/// One direction of a plan, and what it should do.
struct Run {
  std::string problem;
  std::function<Event(Buffer, Buffer, Scratch)> enqueue;
  std::function<std::size_t(Placement)> scratch_bytes;
  ArrayLayout source;
  ArrayLayout target;
  std::function<Values(const Values&)> apply;
  double bound = 0;
};

/// Runs it once, and waits.
void execute(const Engine& engine, const Run& run, Buffer in, Buffer out, Placement placement,
             const Trial& trial);
/// Checks the result, that the input is kept, and that nothing else is written.
void check_run(const Engine& engine, const Run& run, const Trial& trial);
/// The run refers to its arguments.
Run run_of(const Engine& engine, const Transform& plan, const Definition& definition,
           Direction direction);
void check_direction(const Engine& engine, const Transform& plan, const Definition& definition,
                     Direction direction, Trial trial);
void check_plan(const Engine& engine, const Transform& plan, const Definition& definition,
                const Trial& trial = {});

// Each plans the problem and runs it on random values, a transform in both directions. It checks
// the results against the reference, that the input is kept, and that nothing else is written.
template <typename Problem>
Transform check(const Engine& engine, const Problem& problem, const Trial& trial = {}) {
  Transform plan = engine.plan(problem, trial.tuning);
  check_plan(engine, plan, define(problem), trial);
  return plan;
}
/// Forward only: see check_training().
Layer check(const Engine& engine, const Butterfly& problem, const Trial& trial = {});

/// The same transform with padded real rows and a dense spectrum.
Rfft padded(Rfft problem);

}  // namespace papilio::checks
