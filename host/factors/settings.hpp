#pragma once

#include <cstddef>
#include <optional>

#include <papilio/factors.hpp>

#include "io/array.hpp"

namespace papilio::detail {

/// The shapes of a layer's tensors, in elements.
struct StateShapes {
  io::Shape twiddle;  ///< Of six axes.
  bool complex = false;
  std::optional<io::Shape> bias{};
  std::optional<std::size_t> input_permutation{};
  std::optional<std::size_t> output_permutation{};
};

/// The layer, but for its permutations, that the file's record, its tensors and the caller
/// describe. Throws where two of them disagree, or where none gives the stride.
Butterfly reconcile(const std::optional<Butterfly>& recorded, const StateShapes& shapes,
                    const LoadOptions& options);

}  // namespace papilio::detail
