#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "plan/style.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

/// The sweeps of an FFT that moves no element, along an axis that is cut into `pieces` from the
/// highest down. Each piece of a bin's number is left where the opposite piece would be.
std::vector<Sweep> unordered_dft(std::size_t axis, const Sizes& pieces, const Style& style);

/// The legs `there`, the actions in the `middle`, and the inverse of the legs `back`. It shares a
/// round with both, and is their transpose between two conjugations.
std::vector<Leg> there_and_back(std::vector<Leg> there, const std::vector<Action>& middle,
                                std::vector<Leg> back);

/// The length from `least` on, and a multiple of `multiple`, that is the cheapest to convolve at.
std::size_t convolution_length(std::size_t least, const Style& style, std::size_t multiple = 1);

/// Lays its bins out as host_dft() does for the pieces that it is given.
using Spectrum = std::function<Entries(const Sizes&)>;

/// The sweeps of a circular convolution, one per pass, along an axis that is cut into `pieces` from
/// the highest down. `spectrum` gives the filter's DFT over the length. No element is ever
/// moved: the inverse FFT is the forward one backwards, and undoes its order. `with_product` is one
/// more action to take then, which is given the bin as its index.
std::vector<Sweep> convolution(std::size_t axis, const Sizes& pieces, Spectrum spectrum,
                               const std::optional<Operation>& with_product, const Style& style);

}  // namespace papilio::detail
