#pragma once

#include <vector>

#include "plan/array.hpp"
#include "plan/style.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

/// The caller's arrays.
struct Ends {
  Array input;
  Array output;
  Placement placement = Placement::out_of_place;
  Scalar between = Scalar::f32;  ///< How the arrays between passes are stored.
};

/// Makes a pass of each leg, and finds room for the arrays between them: in the output where they
/// fit, and in scratch where they do not.
Schedule route(std::vector<Leg> legs, Ends ends, const Style& style);

}  // namespace papilio::detail
