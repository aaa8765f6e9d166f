#pragma once

#include <string>

#include "bench/result.hpp"

namespace papilio::tools {

/// A bar chart of each library's speed on each case, as a share of a plain copy's.
[[nodiscard]] std::string format_svg(const Report& report);

}  // namespace papilio::tools
