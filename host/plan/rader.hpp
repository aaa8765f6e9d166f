#pragma once

#include <cstddef>

#include "plan/style.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

/// Whether `length` is a prime just above a number with small factors, and two arrays of it fit.
bool suits_rader(std::size_t length, const Style& style);

/// Rader's DFT of a prime length, in one tile. In the order of a generator's powers, all elements
/// but the first make a circular convolution.
Leg rader(std::size_t axis, std::size_t prime, const Style& style);

}  // namespace papilio::detail
