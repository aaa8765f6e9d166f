#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "plan/layout.hpp"
#include "plan/sweep.hpp"
#include "plan/tile.hpp"

namespace papilio::detail {

/// A weight for each coordinate of a Frame.
using Linear = Sizes;

/// The part of a coordinate that one counter runs through: `size` steps of `step`.
struct Slice {
  std::size_t coordinate = 0;
  std::size_t size = 1;
  std::size_t step = 1;
};

/// How a round visits a tile: the values of a butterfly, and then the butterflies, fastest first.
struct Walk {
  Slice values;
  std::vector<Slice> butterflies;
  /// The last place for a butterfly on the coordinate of its values, where slices overshoot that.
  std::optional<std::size_t> clamp{};
  bool mirrors = false;  ///< The second value is at the mirror image of the first.
};

/// The coordinates of a tile during one sweep: its dimensions, the lane, and the sweep's digits.
/// A round walks the swept piece either by its digits or as a whole, so a Linear has weights for
/// both.
class Frame {
 public:
  /// `sweep` is one of `leg`, whose other sweeps say how long their dimensions are by now.
  Frame(const Tile& tile, const Leg& leg, const Sweep& sweep);

  /// The same, with `length` elements along the swept piece as a whole.
  [[nodiscard]] Frame resized(std::size_t length) const;

  [[nodiscard]] const Tile& tile() const { return tile_; }
  [[nodiscard]] const Leg& leg() const { return leg_; }
  [[nodiscard]] std::size_t axis() const { return sweep_.axis; }
  [[nodiscard]] std::size_t swept() const { return swept_; }
  [[nodiscard]] std::size_t lane() const { return tile_.dimensions.size(); }
  [[nodiscard]] std::size_t digit(std::size_t number) const { return lane() + 1 + number; }
  [[nodiscard]] const Sizes& sizes() const { return sizes_; }

  /// Gives the lane and the digits their weights, from those of the dimensions that they divide.
  [[nodiscard]] Linear spread(Sizes dimensions, const Sizes& digits) const;
  /// The weight of each dimension, from those of the pieces of an axis.
  [[nodiscard]] Sizes on_axis(std::size_t axis, const Sizes& pieces) const;
  [[nodiscard]] Linear strides(Side side, const Sizes& digits) const;
  [[nodiscard]] Linear index(const Form& form) const;

  /// The coordinates of size above 1, in rising `order`, with the swept piece whole or in digits.
  [[nodiscard]] Sizes coordinates(const Linear& order, bool whole) const;
  /// A walk with `radix` consecutive steps of one coordinate in each butterfly.
  [[nodiscard]] Walk walk(const Linear& order, bool whole, std::size_t held,
                          std::size_t radix) const;

  /// A walk over the mirrored pairs of the sweep's one digit.
  [[nodiscard]] Walk walk_pairs(const Linear& order, bool cpu) const;

  /// `wraps`: the array has no room for a pair's last element, which is the same as its first.
  [[nodiscard]] Layout within_tile(const Linear& linear, const Walk& walk,
                                   bool wraps = false) const;
  /// The tile's own place, for a Linear of strides.
  [[nodiscard]] Layout place(const Linear& linear) const;

  /// As within_tile, plus the tile's own place.
  [[nodiscard]] Layout overall(Linear linear, const Walk& walk) const;

 private:
  const Tile& tile_;
  const Leg& leg_;
  const Sweep& sweep_;
  std::size_t swept_ = 0;
  Sizes sizes_;
};

/// The dimensions along which tiles repeat, in the order of the pass's grid.
Sizes grid_dimensions(const Tile& tile);

}  // namespace papilio::detail
