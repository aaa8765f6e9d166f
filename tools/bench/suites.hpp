#pragma once

#include <vector>

#include <papilio/device.hpp>

#include "bench/case.hpp"

namespace papilio::tools {

enum class Suite { quick, full, small, random };

/// The cases of a suite, less those in a precision that the device lacks.
[[nodiscard]] std::vector<Case> suite_cases(Suite suite, const Device& device, unsigned seed = 1);

}  // namespace papilio::tools
