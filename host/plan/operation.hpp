#pragma once

#include <cstddef>
#include <variant>

namespace papilio::detail {

// What a round does to the values in its registers. Each has a file under kernels/, and most take
// an index, which says where in the whole transform a butterfly or a value lies.

struct Dft {};

/// Multiplies value j by exp(-2 pi i * j * index / length).
struct Twiddle {
  std::size_t length = 1;
};

/// Stages of pairs. The index finds a butterfly's first matrix.
struct Pairs {
  std::size_t learned_parts = 0;  ///< Scalars per matrix entry; 0 for sums and differences.
  bool increasing = true;
  std::size_t first_matrix = 0;
  std::size_t pair_stride = 0;
  std::size_t stage_stride = 0;
};

/// Multiplies by the pass's scale for its loads or for its stores.
struct Scale {
  bool at_store = true;
};

/// Adds the weight at `start` + index.
struct Bias {
  std::size_t start = 0;  ///< In scalars.
  std::size_t size = 0;
  std::size_t parts = 1;
};

using Operation = std::variant<Dft, Twiddle, Pairs, Scale, Bias>;

}  // namespace papilio::detail
