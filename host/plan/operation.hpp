#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "plan/roots.hpp"
#include "plan/view.hpp"

namespace papilio::detail {

// What a round does to the values in its registers. Each has a file under kernels/, and most take
// an index, which says where in the whole transform a butterfly or a value lies.

/// Multiplies value j by exp(-2 pi i * j * index / length).
struct Twiddle {
  std::size_t length = 1;
};

struct Dft {
  /// Applied first, within the stages of a power of two. Only a Step has one, and not an Action.
  std::optional<Twiddle> twiddle{};
};

/// Stages of pairs. The index finds a butterfly's first matrix.
struct Pairs {
  std::size_t learned_parts = 0;  ///< Scalars per matrix entry; 0 for sums and differences.
  bool increasing = true;
  bool transposed = false;  ///< It also meets the stored stages from the last to the first.
  bool conjugated = false;
  std::size_t first_matrix = 0;
  std::size_t pair_stride = 0;
  std::size_t stage_stride = 0;
  std::size_t first_kept = 0;  ///< Among the matrices that a work-item keeps, if it does.
};

/// The same stages backwards, for a gradient.
struct PairsGradient {
  Pairs pairs;
};

/// Multiplies by a matrix of 1 and -1, given row by row.
struct Outer {
  std::vector<std::int8_t> entries;
};

/// Multiplies by the 1 or -1 at the index.
struct Signs {
  std::shared_ptr<const std::vector<std::int8_t>> entries;
};

/// Multiplies by the pass's scale for its loads or for its stores.
struct Scale {
  bool at_store = true;
};

/// Adds the bias at the index.
struct Bias {
  std::size_t size = 0;
  std::size_t parts = 1;
};

struct BiasGradient {
  std::size_t first_sum = 0;  ///< In scalars.
  std::size_t parts = 1;
};

struct Conjugate {};

/// Multiplies by exp(-2 pi i * (step * index + offset) / length).
struct Rotate {
  std::size_t step = 1;
  std::size_t offset = 0;
  std::size_t length = 1;
};

/// Multiplies by the entry at the index. Planning is quick because they are not computed until
/// then.
struct Product {
  using Recipe = std::function<Entries()>;
  std::shared_ptr<const Recipe> entries;
};

struct Array;

/// Multiplies by a caller's spectrum, whose axes have their pieces in falling order.
struct Filtering {
  std::shared_ptr<const Array> spectrum;
  Sizes digits;  ///< Weights within the swept piece.
};

/// Multiplies by a view's weights.
struct Weigh {
  View view;
};

/// Turns a pair of bins of packed data into those of a real FFT of `length` points.
struct Split {
  std::size_t length = 2;
};

/// Brings element 0 into Rader's convolution of the other `length`, at the bin whose index is 0.
struct Rader {
  std::size_t length = 1;
};

using Operation =
    std::variant<Dft, Twiddle, Pairs, PairsGradient, Outer, Signs, Scale, Bias, BiasGradient,
                 Conjugate, Rotate, Product, Filtering, Weigh, Split, Rader>;

}  // namespace papilio::detail
