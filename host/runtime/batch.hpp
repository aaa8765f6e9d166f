#pragma once

#include <variant>

#include "plan/array.hpp"
#include "plan/planner.hpp"

// A problem as a batch of independent transforms, and the smaller problems that it can be cut into.

namespace papilio::detail {

using Problem = std::variant<Fft, Rfft, Dct, Dst, Hadamard, Convolution, Butterfly>;

/// A box within a batch. Both lists go by Batch::axes.
struct Chunk {
  Sizes first;
  Sizes lengths;
};

struct Batch {
  Array input;  ///< Only the shapes and the strides matter.
  Array output;
  Sizes axes;  ///< Along which the transforms are independent, outermost first.

  [[nodiscard]] Sizes lengths() const;
  /// One of the arrays with those axes cut to `lengths`: dense, with its axes in the same order.
  [[nodiscard]] Array part(const Array& array, const Sizes& lengths) const;
  /// How far a chunk starts into an array with these strides.
  [[nodiscard]] std::size_t offset(const Chunk& chunk, const Sizes& strides) const;
};

/// A row-major array.
Array dense_array(const Sizes& shape);

/// The problem must be sound.
Batch batch_of(const Problem& problem, Direction direction);

/// The same transform of Batch::part of each array.
Problem part_of(Problem problem, const Sizes& lengths);

Schedule schedule_of(const Problem& problem, const Request& request);

}  // namespace papilio::detail
