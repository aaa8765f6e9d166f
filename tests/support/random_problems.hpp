#pragma once

#include "checks/random.hpp"
#include "support/checks.hpp"

namespace papilio::test {

/// The device of `real`, or one invented on it.
Engine random_device(Dice& dice, const Engine& real);

/// Draws a kind of transform, its shape, axes, layouts and precision, and a device to plan for.
/// Then checks it, on the device of `real`.
void check_random_problem(const Engine& real, unsigned seed);
/// Likewise a layer, forward and backward, a Hadamard transform and a convolution.
void check_random_layer(const Engine& real, unsigned seed);
void check_random_hadamard(const Engine& real, unsigned seed);
void check_random_convolution(const Engine& real, unsigned seed);

// The same, with hooks.
void check_random_hooked_problem(const Engine& real, unsigned seed);
void check_random_hooked_layer(const Engine& real, unsigned seed);
void check_random_hooked_convolution(const Engine& real, unsigned seed);

}  // namespace papilio::test
