#include "plan/tile.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <tuple>

#include "plan/arithmetic.hpp"

namespace papilio::detail {
namespace {

/// The dimensions from the smallest stride to the largest. A stride of zero joins nothing up.
Sizes outwards(const Tile& tile, Side side) {
  Sizes order(tile.dimensions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t d) { return tile.dimensions[d].strides[side] - 1; });
  return order;
}

std::size_t element_bytes(const Tile& tile, Side side) {
  return side == Side::source ? tile.source_bytes : tile.target_bytes;
}

/// How many bytes of the tile are neighbours in global memory. Runs that straddle sectors count
/// half, except in a relay, whose neighbouring tiles meet in the cache.
std::size_t run_bytes(const Tile& tile, Side side) {
  std::size_t bytes = element_bytes(tile, side);
  bool ended = false;
  for (const std::size_t d : outwards(tile, side)) {
    const Dimension& dimension = tile.dimensions[d];
    if (!ended) {
      bytes *= dimension.extent;
      ended = dimension.extent < dimension.length;
    } else if (dimension.extent > 1) {
      const bool is_aligned =
          std::gcd(bytes, dimension.strides[side] * tile.scalar_bytes) % 32 == 0;
      return is_aligned || tile.relays ? bytes : bytes / 2;
    }
  }
  return ended ? bytes : std::numeric_limits<std::size_t>::max();
}

void grow(Tile& tile, std::size_t d, std::size_t extent) {
  Dimension& dimension = tile.dimensions[d];
  const std::size_t lanes = d == tile.lane_dimension ? tile.lanes : 1;
  extent = std::min(extent, dimension.length);
  if (dimension.is_learned) extent = std::gcd(extent, dimension.length);
  dimension.extent = std::max(dimension.extent, round_up(extent, lanes));
}

void add_columns(Tile& tile, Side side, std::size_t wanted_bytes) {
  std::size_t bytes = element_bytes(tile, side);
  for (const std::size_t d : outwards(tile, side)) {
    if (bytes >= wanted_bytes) return;
    std::size_t columns = std::bit_ceil(ceil_div(wanted_bytes, bytes));
    // Few columns are shared evenly, so that the last tile is not nearly empty.
    const std::size_t length = tile.dimensions[d].length;
    if (length > columns && length < 8 * columns) {
      columns = ceil_div(length, (length + columns / 2) / columns);
    }
    grow(tile, d, columns);
    bytes *= tile.dimensions[d].extent;
  }
}

/// Lanes go along the dimension that fills them best; a CPU then prefers neighbours in memory,
/// which need no transposing. So does a GPU if they make aligned vectors, and else leaves them to
/// its work-items.
void add_lanes(Tile& tile, std::size_t lanes, const Style& style) {
  const auto merit = [&](const Dimension& dimension) {
    const std::size_t filled = dimension.swept || !dimension.shares_tables || dimension.columns > 1
                                   ? 1
                                   : std::min(lanes, std::bit_ceil(dimension.length));
    const std::size_t stride =
        std::min(dimension.strides[Side::source], dimension.strides[Side::target]);
    const bool in_vectors =
        dimension.strides[Side::source] * tile.scalar_bytes == tile.source_bytes &&
        dimension.length * tile.source_bytes % gpu_vector_bytes == 0;
    return std::tuple(filled, !style.cpu && in_vectors, style.cpu ? ~stride : stride);
  };
  const auto best = std::ranges::max_element(tile.dimensions, {}, merit);
  tile.lanes = std::get<0>(merit(*best));
  tile.lane_dimension = static_cast<std::size_t>(best - tile.dimensions.begin());
  grow(tile, tile.lane_dimension, tile.lanes);
}

/// Small tiles cost more to launch than to run, but every compute unit should have some.
void add_rows(Tile& tile, const Style& style) {
  const auto tiles = [&] {
    std::size_t count = 1;
    for (const Dimension& each : tile.dimensions) count *= ceil_div(each.length, each.extent);
    return count;
  };
  const auto wants_more = [&] {
    if (tile.bytes() * 2 <= style.relay_bytes * 5 / 4) return true;
    const bool plenty = tiles() >= 4 * style.limits.compute_units;
    // Telling rows apart costs arithmetic, most of all when many small loads each have to.
    const bool long_rows = tile.swept_bytes * 5 > style.tile_bytes;
    const std::size_t share = !plenty ? 4 : !long_rows ? 1 : tile.loads_pairs ? 4 : 2;
    return tile.bytes() * 2 <= (style.tile_bytes + style.tile_bytes / 16) / share;
  };
  for (const std::size_t d : outwards(tile, Side::source)) {
    const Dimension& dimension = tile.dimensions[d];
    while (dimension.extent < dimension.length && wants_more()) {
      const Tile before = tile;
      grow(tile, d, dimension.extent * 2);
      if (dimension.extent == before.dimensions[d].extent) break;
      if (tile.fits(style)) continue;
      tile = before;
      return;
    }
  }
}

/// What it costs a CPU that the last vector along its lanes is not full, and moves under masks.
double raggedness(const Tile& tile) {
  const std::size_t length = tile.dimensions[tile.lane_dimension].length;
  return length % tile.lanes == 0 ? 0 : 2 / static_cast<double>(ceil_div(length, tile.lanes));
}

/// What it costs a GPU that the work-items of a large group all wait at once.
double stalls(const Tile& tile, const Style& style) {
  if (style.walks) return 2 * tile.bytes() / tile.lanes > style.register_bytes ? 0.2 : 0;
  if (tile.exchange < Exchange::reshaped || 2 * tile.bytes() <= style.register_bytes) return 0;
  // Its registers give it a compute unit to itself. pass_cost knows only where local memory does.
  return 2 * tile.bytes() > style.limits.local_bytes ? 0.1 : style.limits.registers > 0 ? 0.3 : 0;
}

}  // namespace

std::size_t Tile::bytes() const {
  std::size_t total = swept_bytes;
  for (const Dimension& dimension : dimensions) total *= dimension.swept ? 1 : dimension.extent;
  return total;
}

bool Tile::has_columns() const {
  for (const std::size_t d : outwards(*this, Side::source)) {
    if (dimensions[d].length > 1) return !dimensions[d].swept;
  }
  return false;
}

bool Tile::fits(const Style& style) const {
  if (style.walks) {
    return bytes() * (turns + 1) <= style.capacity_bytes && bytes() / lanes <= style.register_bytes;
  }
  // While it changes its layout, a GPU holds a tile in registers, and a CPU needs a second array.
  const bool twice = exchange >= (style.cpu ? Exchange::staged : Exchange::two_arrays);
  const bool in_registers = !style.cpu && exchange >= Exchange::reshaped;
  return bytes() * (twice ? 2 : 1) <= style.capacity_bytes &&
         !(in_registers && bytes() > style.register_bytes);
}

double Tile::cost(const Style& style) const {
  std::size_t length = 1;
  for (const Dimension& dimension : dimensions) length *= dimension.swept ? dimension.length : 1;
  const auto one_side = [&](Side side) {
    // Stores that fill part of a sector at either end of their run are far dearer than such loads.
    std::size_t run = run_bytes(*this, side);
    if (mirrors && side == Side::target && !style.cpu && !(relays && run >= 128)) run /= 3;
    return pass_cost(style, bytes(), run, lanes, length);
  };
  return (one_side(Side::source) + one_side(Side::target)) / 2 +
         (style.cpu ? raggedness(*this) : stalls(*this, style));
}

Tile widen(Tile tile, const Style& style) {
  for (Dimension& dimension : tile.dimensions) {
    dimension.extent = dimension.swept ? dimension.length : 1;
  }
  Tile best = tile;
  double best_cost = best.cost(style);
  for (std::size_t lanes = style.lanes; lanes > 0; lanes /= 2) {
    Tile wider = tile;
    add_lanes(wider, lanes, style);
    for (std::size_t wanted = 8; wanted <= (style.cpu ? 1024 : 256); wanted *= 2) {
      add_columns(wider, Side::source, wanted);
      add_columns(wider, Side::target, wanted);
      if (!wider.fits(style)) break;
      if (const double cost = wider.cost(style); cost < best_cost) {
        best = wider;
        best_cost = cost;
      }
    }
  }
  add_rows(best, style);
  return best;
}

}  // namespace papilio::detail
