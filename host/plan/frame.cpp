#include "plan/frame.hpp"

#include <algorithm>

namespace papilio::detail {

Frame::Frame(const Tile& tile, const Leg& leg, const Sweep& sweep) : tile_(tile), sweep_(sweep) {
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

Sizes Frame::on_axis(const Sizes& pieces) const {
  Sizes weights;
  for (const Dimension& dimension : tile_.dimensions) {
    const std::size_t piece = dimension.piece.value_or(pieces.size());
    weights.push_back(dimension.axis == sweep_.axis && piece < pieces.size() ? pieces[piece] : 0);
  }
  return weights;
}

Linear Frame::index(const Form& form) const {
  Sizes weights = on_axis(form.pieces);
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
    if (sizes_[c] == step) continue;
    const Bend bend = sizes_[c] % step == 0 ? Bend::none : Bend::clamped;
    walk.butterflies.push_back({c, ceil_div(sizes_[c], step), step, bend, sizes_[c] - step});
  }
  return walk;
}

Walk Frame::walk_pairs(const Linear& order) const {
  const std::size_t last = sizes_[digit(0)];
  Frame with_both_ends = *this;
  with_both_ends.sizes_[digit(0)] = last + 1;
  Walk pairs = with_both_ends.walk(order, false, digit(0), 1);
  for (Slice& slice : pairs.butterflies) {
    if (slice.coordinate == digit(0)) slice = {digit(0), last / 2 + 1, 1, Bend::mirrored, last};
  }
  pairs.values = {digit(0), 2, 0};
  return pairs;
}

Layout Frame::within_tile(const Linear& linear, const Walk& walk, bool wraps) const {
  Layout layout;
  std::size_t below = 1;
  for (const Slice& slice : walk.butterflies) {
    const std::size_t weight = linear[slice.coordinate];
    const Bend bend = wraps && slice.bend == Bend::mirrored ? Bend::wrapped : slice.bend;
    append(layout, bend == Bend::none
                       ? Digit{Counter::butterfly, below, slice.size, weight * slice.step}
                       : Digit{Counter::butterfly, below, slice.size, weight, bend, slice.last,
                               slice.step});
    below *= slice.size;
  }
  append(layout,
         {Counter::value, 1, walk.values.size, linear[walk.values.coordinate] * walk.values.step});
  append(layout, {Counter::lane, 1, tile_.lanes, linear[lane()]});
  return layout;
}

Layout Frame::overall(const Linear& linear, const Walk& walk) const {
  Layout layout = within_tile(linear, walk);
  const Sizes grid = grid_dimensions(tile_);
  for (std::size_t g = 0; g < grid.size(); ++g) {
    const Dimension& dimension = tile_.dimensions[grid[g]];
    append(layout, {Counter::tile, g, ceil_div(dimension.length, dimension.extent),
                    linear[grid[g]] * sizes_[grid[g]]});
  }
  return layout;
}

Sizes grid_dimensions(const Tile& tile) {
  Sizes grid;
  for (std::size_t d = 0; d < tile.dimensions.size(); ++d) {
    const Dimension& dimension = tile.dimensions[d];
    if (!dimension.swept && dimension.length > 1) grid.push_back(d);
  }
  // Groups that run together should share their table entries, and then be neighbours in memory.
  std::ranges::stable_sort(grid, {}, [&](std::size_t d) {
    return std::pair(!tile.dimensions[d].shares_tables, tile.dimensions[d].source_stride);
  });
  return grid;
}

}  // namespace papilio::detail
