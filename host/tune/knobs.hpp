#pragma once

#include <functional>
#include <vector>

#include "runtime/batch.hpp"

namespace papilio::detail {

/// Gives the tunings that differ from one only in one field.
using Knob = std::function<std::vector<Tuning>(const Tuning&)>;

/// The lengths that are transformed, innermost first.
Sizes transformed_lengths(const Problem& problem);

/// A knob for each field, those first that are likeliest to help a default of so many passes.
std::vector<Knob> knobs_for(const Problem& problem, const DeviceLimits& limits, std::size_t passes);

}  // namespace papilio::detail
