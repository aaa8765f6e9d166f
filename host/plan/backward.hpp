#pragma once

#include "plan/network.hpp"
#include "plan/planner.hpp"
#include "plan/style.hpp"

namespace papilio::detail {

/// The passes that take the gradient of a layer's output to those that `request` wants. `style` is
/// that of its forward passes.
///
/// Activations are computed again from the input. The scratch holds at most three full-width arrays
/// and one pass's sums, however many stages there are.
Schedule backward(const Network& network, const Request& request, const Style& style);

}  // namespace papilio::detail
