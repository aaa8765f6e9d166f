#pragma once

#include <vector>

#include "plan/array.hpp"
#include "plan/style.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

/// Makes a pass of each leg, and finds room for the arrays between them: in the output where they
/// fit, and in scratch where they do not.
Schedule route(std::vector<Leg> legs, const Array& input, const Array& output, Placement placement,
               const Style& style);

}  // namespace papilio::detail
