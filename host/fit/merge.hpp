#pragma once

// What the closed forms share. A node of a block sees some of the inputs and reaches some of the
// outputs, and no other path joins those, so their slice of the matrix passes through that node
// alone. Stage by stage, each node merges its children's two columns into the one that best
// explains both. The columns halve each time, so all stages together cost two passes.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "fit/block.hpp"
#include "fit/target.hpp"

namespace papilio::detail::fitting {

/// The rows that one stack has to give, in its own order and padded with zeros to its width.
struct Slab {
  std::size_t rows = 0;
  std::size_t width = 0;
  std::vector<Complex> values;

  [[nodiscard]] std::span<Complex> row(std::size_t index) {
    return std::span(values).subspan(index * width, width);
  }
};

/// Calls visit(position, first, second, merged) for each row and each node of `stage` that reaches
/// it. `merged` may overwrite a value that has been visited.
template <typename Visit>
void each_merge(Slab& slab, const Block& block, std::size_t stage, const Visit& visit) {
  const std::size_t distance = block.distance(stage);
  const std::size_t columns = block.width >> (stage + 1);
  for (std::size_t row = 0; row < slab.rows; ++row) {
    const std::span<Complex> values = slab.row(row);
    for (std::size_t c = 0; c < columns; ++c) {
      // A position's bits come from the row where the stages have mixed them, else from the column.
      if (block.increasing()) {
        visit((row & (2 * distance - 1)) + c * 2 * distance, values[2 * c], values[2 * c + 1],
              values[c]);
      } else {
        visit((row & ~(distance - 1)) + c, values[c], values[c + columns], values[c]);
      }
    }
  }
}

/// Chooses every node, and leaves the factor that each row still needs in its first value.
/// The projections are orthogonal, so their squared errors add up, in `lost`. Past `limit`, it
/// gives up.
template <typename Node>
std::optional<std::vector<Node>> merge(Slab& slab, const Block& block, double& lost, double limit) {
  std::vector<Node> nodes;
  nodes.reserve(block.nodes());
  for (std::size_t stage = 0; stage < block.stages(); ++stage) {
    std::vector<typename Node::Gram> grams(block.width);
    each_merge(slab, block, stage, [&](std::size_t at, Complex first, Complex second, Complex&) {
      grams[at].add(first, second);
    });
    for (const auto& gram : grams) nodes.emplace_back(gram, block.side(nodes.size()));

    const std::span<const Node> chosen = std::span(nodes).last(block.width);
    each_merge(slab, block, stage, [&](std::size_t at, Complex first, Complex second, Complex& to) {
      to = chosen[at].project(first, second, lost);
    });
    if (lost > limit) return std::nullopt;
  }
  return nodes;
}

/// The twiddle of one stack, unless `lost` passes `limit`. It uses up the slab.
using StackFit = std::optional<std::vector<Complex>>(Slab& slab, const Block& block, double& lost,
                                                     double limit);

/// A butterfly, whose slices have rank one. It is real if the slab is. `lost` gains its error.
StackFit fit_butterfly;

/// A complex butterfly whose real part is the slab, so that the slices have rank two. `lost` gains
/// the error of that rank alone; the butterfly's own may be greater.
StackFit fit_real_part;

}  // namespace papilio::detail::fitting
