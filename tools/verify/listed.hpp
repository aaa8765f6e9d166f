#pragma once

#include <vector>

#include "verify/suites.hpp"

namespace papilio::verify {

[[nodiscard]] std::vector<Group> quick_cases();
/// What the sweep's generators would never come upon.
[[nodiscard]] std::vector<Group> large_cases();

}  // namespace papilio::verify
