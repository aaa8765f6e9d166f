#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "plan/roots.hpp"
#include "plan/style.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

using Spectrum = std::function<std::vector<Precise>()>;

/// The sweeps of a circular convolution, one per pass, along an axis that is cut into `pieces` from
/// the highest down. `spectrum` is the filter's DFT over the length. No element is ever moved: the
/// inverse FFT is the forward one backwards, and undoes its order. `with_product` is one more
/// action to take then, which is given the bin as its index.
std::vector<Sweep> convolution(std::size_t axis, const Sizes& pieces, Spectrum spectrum,
                               const std::optional<Operation>& with_product, const Style& style);

}  // namespace papilio::detail
