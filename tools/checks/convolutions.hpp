#pragma once

#include <string>

#include "checks/checks.hpp"
#include "reference/convolution.hpp"

namespace papilio::checks {

std::string name_of(const Convolution& problem);
ArrayLayout input_layout(const Convolution& problem);
ArrayLayout output_layout(const Convolution& problem);

Values random_taps(const Convolution& problem, unsigned seed = 7);

/// Checks values that a convolver gave against the reference.
void check_convolved(const Convolution& problem, const Values& actual, const Values& signal,
                     const Values& taps);

/// Prepares a random filter, and checks that its taps are left as they were.
Run run_of(const Engine& engine, const Convolver& convolver, const Convolution& problem,
           const Trial& trial);

/// As for a transform, with a random filter.
Convolver check(const Engine& engine, const Convolution& problem, const Trial& trial = {});

}  // namespace papilio::checks
