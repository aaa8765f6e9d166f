#pragma once

#include <cstddef>
#include <vector>

#include "checks/dice.hpp"
#include "verify/case.hpp"

namespace papilio::verify {

/// One kind of case, in groups that share their kernels.
using Section = std::vector<std::vector<Case>>;

/// The sweep's ladders of lengths, and `random` problems of any shape and layout.
[[nodiscard]] std::vector<Section> drawn_sections(checks::Dice& dice, std::size_t random,
                                                  const DeviceLimits& limits);

}  // namespace papilio::verify
