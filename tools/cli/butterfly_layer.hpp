#pragma once

#include <papilio/factors.hpp>

#include "cli/butterfly.hpp"
#include "io/npy.hpp"

namespace papilio::tools {

/// The weights of `papilio butterfly`, with the settings that suit its input and options.
struct AppliedLayer {
  Factors factors;
  io::Shape output_shape;

  [[nodiscard]] ElementType output_type() const {
    return {factors.layer.scalar, factors.layer.complex && !factors.layer.real_output};
  }
};

[[nodiscard]] AppliedLayer layer_for(const ButterflyOptions& options, const io::NpyReader& input);

}  // namespace papilio::tools
