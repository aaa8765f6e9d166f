#include "plan/frame.hpp"

#include <algorithm>
#include <utility>

namespace papilio::detail {

Frame::Frame(const Tile& tile, const Leg& leg, const Sweep& sweep)
    : tile_(tile), leg_(leg), sweep_(sweep) {
  for (const Dimension& dimension : tile.dimensions) {
    if (dimension.swept && dimension.axis == sweep.axis) swept_ = sizes_.size();
    sizes_.push_back(dimension.swept ? length_before(leg, sweep, dimension.axis)
                                     : dimension.extent);
  }
  sizes_[tile.lane_dimension] /= tile.lanes;
  sizes_.push_back(tile.lanes);
  sizes_.insert(sizes_.end(), sweep.radices.begin(), sweep.radices.end());
}

Frame Frame::resized(std::size_t length) const {
  Frame frame = *this;
  frame.sizes_[swept_] = length;
  return frame;
}

Linear Frame::spread(Sizes dimensions, const Sizes& digits) const {
  Linear linear = std::move(dimensions);
  const std::size_t swept_weight = linear[swept_];
  linear.push_back(tile_.lanes > 1 ? linear[tile_.lane_dimension] : 0);
  linear[tile_.lane_dimension] *= tile_.lanes;
  for (const std::size_t weight : digits) linear.push_back(weight * swept_weight);
  linear.resize(sizes_.size());
  return linear;
}

Sizes Frame::on_axis(std::size_t axis, const Sizes& pieces) const {
  Sizes weights;
  for (const Dimension& dimension : tile_.dimensions) {
    const std::size_t piece = dimension.piece.value_or(pieces.size());
    weights.push_back(dimension.axis == axis && piece < pieces.size() ? pieces[piece] : 0);
  }
  return weights;
}

Linear Frame::strides(Side side, const Sizes& digits) const {
  Sizes weights;
  for (const Dimension& dimension : tile_.dimensions) weights.push_back(dimension.strides[side]);
  return spread(weights, digits);
}

Linear Frame::index(const Form& form) const {
  Sizes weights = on_axis(sweep_.axis, form.pieces);
  weights[swept_] = 1;
  return spread(weights, form.digits);
}

Sizes Frame::coordinates(const Linear& order, bool whole) const {
  Sizes found;
  for (std::size_t c = 0; c < sizes_.size(); ++c) {
    const bool skipped = c == lane() || (whole ? c > lane() : c == swept_);
    if (!skipped && sizes_[c] > 1) found.push_back(c);
  }
  // A weight of zero wraps round, and comes last.
  std::ranges::stable_sort(found, {}, [&](std::size_t c) { return order[c] - 1; });
  return found;
}

Walk Frame::walk(const Linear& order, bool whole, std::size_t held, std::size_t radix) const {
  Walk walk{{held, radix}, {}};
  for (const std::size_t c : coordinates(order, whole)) {
    const std::size_t step = c == held ? radix : 1;
    if (sizes_[c] > step) walk.butterflies.push_back({c, ceil_div(sizes_[c], step), step});
  }
  // Where runs do not divide a row, the last one moves back and overlaps the one before it.
  if (sizes_[held] % radix != 0) walk.clamp = sizes_[held] - radix;
  return walk;
}

Walk Frame::walk_pairs(const Linear& order, bool cpu) const {
  const std::size_t half = sizes_[digit(0)] / 2;
  // The odd count of pairs would cost each of them a division. If instead a work-item keeps to its
  // row and takes every so-manyth, the distances between its pairs are constants.
  const std::size_t together = !cpu && half >= 128 ? ceil_div(half, 8) : half + 1;
  Frame shortened = *this;
  shortened.sizes_[digit(0)] = together;
  Walk pairs = shortened.walk(order, false, digit(0), 1);
  if (together <= half) {
    pairs.butterflies.push_back({digit(0), half / together + 1, together});
    pairs.clamp = half;
  }
  pairs.values = {digit(0), 2, 0};
  pairs.mirrors = true;
  return pairs;
}

Layout Frame::within_tile(const Linear& linear, const Walk& walk, bool wraps) const {
  const std::size_t held = walk.values.coordinate;
  const bool is_bent = walk.mirrors || walk.clamp;
  Layout layout;
  Layout bent;
  std::size_t below = 1;
  for (const auto& [coordinate, size, step] : walk.butterflies) {
    if (is_bent && coordinate == held) {
      append(bent, {Counter::butterfly, below, size, step});
    } else {
      append(layout, {Counter::butterfly, below, size, linear[coordinate] * step});
    }
    below *= size;
  }
  if (walk.clamp)
    bent = {{Counter::clamped, 1, *walk.clamp + 1, walk.mirrors ? 1 : linear[held], bent}};
  if (walk.mirrors) {
    bent = {{wraps ? Counter::wrapped : Counter::mirrored, 1, sizes_[held] + (wraps ? 0 : 1),
             linear[held], bent}};
  }
  for (const Digit& each : bent) append(layout, each);
  append(layout, {Counter::value, 1, walk.values.size, linear[held] * walk.values.step});
  append(layout, {Counter::lane, 1, tile_.lanes, linear[lane()]});
  return layout;
}

Layout Frame::place(const Linear& linear) const {
  Layout layout;
  for (std::size_t g = 0; const std::size_t d : grid_dimensions(tile_)) {
    const Dimension& dimension = tile_.dimensions[d];
    append(layout, {Counter::tile, g++, ceil_div(dimension.length, dimension.extent),
                    sizes_[d] * linear[d]});
  }
  return layout;
}

Layout Frame::overall(Linear linear, const Walk& walk) const {
  Layout merged;
  for (std::size_t d = 0; d < tile_.dimensions.size(); ++d) {
    const Dimension& dimension = tile_.dimensions[d];
    if (dimension.columns == 1) continue;
    Linear flat(linear.size());
    flat[d] = 1;
    Layout element = within_tile(flat, walk);
    for (const Digit& digit : place(flat)) append(element, digit);
    append(merged, {Counter::quotient, dimension.columns, dimension.length / dimension.columns,
                    std::exchange(linear[d], 0), element});
  }
  Layout layout = within_tile(linear, walk);
  for (const Layout& more : {place(linear), merged})
    layout.insert(layout.end(), more.begin(), more.end());
  return layout;
}

Sizes grid_dimensions(const Tile& tile) {
  Sizes grid;
  for (std::size_t d = 0; d < tile.dimensions.size(); ++d) {
    const Dimension& dimension = tile.dimensions[d];
    if (!dimension.swept && dimension.length > 1) grid.push_back(d);
  }
  // Groups that run together should share their table entries, and then be neighbours in memory.
  // Groups that walk keep their place along the first dimensions, and so their weights.
  // A relay takes one part of the batch after another.
  std::ranges::stable_sort(grid, {}, [&](std::size_t d) {
    return std::pair(!tile.relays && tile.dimensions[d].shares_tables == tile.walks,
                     tile.dimensions[d].strides[Side::source]);
  });
  return grid;
}

}  // namespace papilio::detail
