#pragma once

#include <cstddef>
#include <vector>

#include "plan/style.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

/// The length of the cheapest convolution that gives the first `outputs` bins of `length` points.
std::size_t bluestein_length(std::size_t length, std::size_t outputs, const Style& style);

/// Bluestein's DFT of any length: a convolution with a chirp, between two products with it. The
/// `pieces` multiply to bluestein_length(), and the padding is stored only between passes.
std::vector<Sweep> bluestein(std::size_t axis, std::size_t length, std::size_t outputs,
                             const Sizes& pieces, const Style& style);

}  // namespace papilio::detail
