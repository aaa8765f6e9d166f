#pragma once

#include <cstddef>
#include <vector>

#include "plan/route.hpp"

namespace papilio::detail {

/// The factor for a transform that, there and back, would multiply its data by `length`.
long double norm_scale(Norm norm, Direction direction, long double length);

/// As route(), for a result that is multiplied by `scales`.
Schedule route_scaled(std::vector<Leg> legs, const Ends& ends, const Scales& scales,
                      const Style& style);

}  // namespace papilio::detail
