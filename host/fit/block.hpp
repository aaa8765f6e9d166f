#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include <papilio/problems.hpp>

namespace papilio::detail::fitting {

/// The graph of one block. A node is one output of one stage, numbered stage * width + position.
/// It reads two nodes of the stage before, its children, or in the first stage two inputs.
struct Block {
  std::size_t width;
  Stride stride;

  [[nodiscard]] bool increasing() const { return stride == Stride::increasing; }
  [[nodiscard]] std::size_t stages() const { return std::countr_zero(width); }
  [[nodiscard]] std::size_t nodes() const { return stages() * width; }
  /// Between the two positions of a pair.
  [[nodiscard]] std::size_t distance(std::size_t stage) const {
    return increasing() ? std::size_t{1} << stage : width >> (stage + 1);
  }

  [[nodiscard]] bool has_children(std::size_t node) const { return node >= width; }
  [[nodiscard]] bool has_parents(std::size_t node) const { return node + width < nodes(); }
  /// Which row of its 2x2 matrix a node is.
  [[nodiscard]] std::size_t side(std::size_t node) const {
    return (node & distance(node / width)) ? 1 : 0;
  }
  /// The nodes of one 2x2 matrix.
  [[nodiscard]] std::array<std::size_t, 2> pair(std::size_t node) const {
    return {node & ~distance(node / width), node | distance(node / width)};
  }
  [[nodiscard]] std::size_t child(std::size_t node, std::size_t column) const {
    return pair(node)[column] - width;
  }
  /// Where a node's two weights lie in the block's twiddle, in elements.
  [[nodiscard]] std::size_t offset(std::size_t node) const {
    const std::size_t low = pair(node)[0];
    const std::size_t within_run = low % distance(node / width);
    return 2 * (low + within_run + side(node));
  }
};

}  // namespace papilio::detail::fitting
