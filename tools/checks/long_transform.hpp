#pragma once

#include "checks/checks.hpp"

namespace papilio::checks {

// An FFT that is too large for the reference is judged by its properties. A linear map that takes
// an impulse to its tone, and a shift to a product with that tone, can only be the DFT. The inverse
// must take tones back to impulses, and undo the forward transform of noise.

/// Whether it is dense, in f32 or f64, and over the last axes in their order.
bool has_properties(const Fft& problem);
bool has_properties(const Rfft& problem);

/// With `trial.in_place` it runs only in place.
void check_properties(const Engine& engine, const Transform& plan, const Fft& problem,
                      Direction direction, const Trial& trial);
void check_properties(const Engine& engine, const Transform& plan, const Rfft& problem,
                      Direction direction, const Trial& trial);

/// Plans the problem and checks both directions.
template <typename Problem>
void check_long(const Engine& engine, const Problem& problem, const Trial& trial = {}) {
  const Transform plan = engine.plan(problem, trial.tuning);
  for (const Direction direction : {Direction::forward, Direction::inverse}) {
    check_properties(engine, plan, problem, direction, trial);
  }
}

}  // namespace papilio::checks
