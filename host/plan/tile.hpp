#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "plan/pass.hpp"
#include "plan/style.hpp"

namespace papilio::detail {

/// An axis, or a piece of one, as a pass sees it.
struct Dimension {
  std::size_t length = 1;
  Strides strides{};
  bool swept = false;
  bool shares_tables = true;  ///< Its elements use the same table entries, or consecutive twiddles.
  bool is_learned = false;    ///< It picks the weights, so no tile may overshoot it.
  std::size_t axis = 0;
  std::optional<std::size_t> piece{};  ///< None where the pass does not work along the axis.
  std::size_t columns = 1;  ///< Of an untouched axis, merged in below each element of the piece.
  std::size_t extent = 1;   ///< How much of it one tile holds.
};

/// What the rounds of a pass do with local memory, from the least demanding to the most.
enum class Exchange {
  in_place,
  staged,    ///< On a CPU, global memory is reached through an array of its own.
  reshaped,  ///< Rounds move the tile from one array into another.
  two_arrays,
};

struct Tile {
  std::vector<Dimension> dimensions;
  std::size_t swept_bytes = 0;   ///< Of the swept dimensions alone.
  std::size_t source_bytes = 8;  ///< Of an element in global memory.
  std::size_t target_bytes = 8;
  std::size_t scalar_bytes = 4;
  Exchange exchange = Exchange::in_place;
  bool loads_pairs = false;
  bool mirrors = false;  ///< It stores half of its columns backwards, and so unaligned.
  bool walks = false;    ///< As in a Tour.
  bool relays = false;   ///< As in a Relay.
  std::size_t turns = 1;
  std::size_t lanes = 1;
  std::size_t lane_dimension = 0;

  [[nodiscard]] std::size_t bytes() const;
  /// Whether the source's innermost dimension is one that no sweep works along.
  [[nodiscard]] bool has_columns() const;
  [[nodiscard]] bool fits(const Style& style) const;
  [[nodiscard]] double cost(const Style& style) const;
};

/// Adds lanes, columns and rows to the swept dimensions: what the cheapest pass holds.
Tile widen(Tile tile, const Style& style);

}  // namespace papilio::detail
