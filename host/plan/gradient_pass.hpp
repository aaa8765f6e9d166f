#pragma once

#include "plan/network.hpp"
#include "plan/style.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

/// A sweep of a layer, to be taken backwards.
struct Backflow {
  Sweep sweep;  ///< Its source is on the activations, and its target on their gradient.
  std::size_t stages = 0;
  Port gradient_port;
  Array activations;
  Array gradient;  ///< Of what the sweep makes of them.
  Array target{};
  bool has_bias = false;
  bool stores = true;
};

/// One pass that runs the sweep forwards, keeping each round's input in local memory, and then
/// backwards. Its sums, the twiddle's first, are counted from the start of their arrays.
Pass lower_gradient(const Network& network, const Backflow& flow, const Style& style);

}  // namespace papilio::detail
