#pragma once

#include <cstddef>

#include "support/checks.hpp"

namespace papilio::test {

/// Checks one f32 or f64 transform that may be too long for the reference. Impulses pin every
/// output to its place, and a round trip of noise makes every input and every twiddle count.
/// Of the trial, only `in_place` and `tally` apply.
void check_long(const Engine& engine, const Fft& problem, const Trial& trial = {});
void check_long(const Engine& engine, const Rfft& problem, const Trial& trial = {});

}  // namespace papilio::test
