#pragma once

#include <vector>

#include "plan/array.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

/// A leg that reverses the pieces of an axis cannot work in place. The first and the last leg move
/// the data anyway, and can reverse an axis on the way, so this hands the job to them.
/// `results` are the arrays that the legs store.
void reorder_at_the_ends(std::vector<Leg>& legs, std::vector<Array>& results);

}  // namespace papilio::detail
