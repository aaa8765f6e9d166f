#pragma once

// Problems drawn at random, all small enough for the host reference.

#include <cstddef>
#include <variant>

#include "checks/dice.hpp"
#include "checks/probes.hpp"

namespace papilio::checks {

/// Results of fewer values could cancel by chance, and have a large relative error.
inline constexpr std::size_t fewest_values = 32;

using AnyTransform = std::variant<Fft, Rfft, Dct, Dst>;

Scalar random_scalar(Dice& dice, const DeviceLimits& limits);
Trial random_trial(Dice& dice);
Shape random_shape(Dice& dice);
/// One to three, in any order.
Axes random_axes(Dice& dice, std::size_t rank);
/// Hooks for a plan that stores `target`.
Probes random_probes(Dice& dice, const ArrayLayout& target);

/// A kind of transform, with its shape, axes, layouts, norm and precision.
AnyTransform random_transform(Dice& dice, const DeviceLimits& limits);
Convolution random_convolution(Dice& dice, const DeviceLimits& limits);
Butterfly random_butterfly(Dice& dice, const DeviceLimits& limits);
Hadamard random_hadamard(Dice& dice, const DeviceLimits& limits);

}  // namespace papilio::checks
