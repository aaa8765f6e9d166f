#include "plan/lower.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <papilio/error.hpp>

#include "plan/frame.hpp"
#include "plan/rounds.hpp"

namespace papilio::detail {
namespace {

/// A kernel's arguments may be limited to 1 KiB.
constexpr std::size_t max_grid_rank = 16;

template <typename Visit>
void for_each_action(const Leg& leg, const Visit& visit) {
  for (const Sweep& sweep : leg) {
    for (const Turn& turn : sweep.turns) {
      for (const Action& action : turn.actions) visit(sweep, action);
    }
  }
}

/// Lanes share every table entry, except that consecutive complex factors can be loaded together.
void note_tables(Dimension& dimension, const Leg& leg, std::size_t piece) {
  for_each_action(leg, [&](const Sweep& sweep, const Action& action) {
    const auto& [operation, index] = action;
    if (sweep.axis != dimension.axis || piece >= index.pieces.size()) return;
    const std::size_t step = index.pieces[piece];
    const bool is_learned = step > 0 && std::holds_alternative<Pairs>(operation);
    const bool is_real =
        std::holds_alternative<Bias>(operation) || std::holds_alternative<Signs>(operation);
    if (is_learned) dimension.is_learned = true;
    if (is_learned || step > (is_real ? 0 : 1)) dimension.shares_tables = false;
  });
}

/// The largest array that a leg keeps in local memory, for one row or column.
std::size_t swept_bytes(const Leg& leg, const Style& style) {
  std::size_t most = 0;
  for (const Sweep& sweep : leg) {
    std::size_t bytes = product(sweep.radices) * style.value.bytes();
    for (const Port* port : {&sweep.source, &sweep.target}) {
      bytes = std::max(bytes, (sweep.pieces.size() > 1 ? port->count : port->stored()) *
                                  ElementType{style.value.scalar, port->complex}.bytes());
    }
    for (const Sweep& other : leg) {
      const bool is_first_on_axis = &other == first_along(leg, other.axis);
      if (is_first_on_axis && other.axis != sweep.axis)
        bytes *= length_before(leg, sweep, other.axis);
    }
    most = std::max(most, bytes);
  }
  return most;
}

Exchange exchange_of(const Leg& leg) {
  if (std::ranges::any_of(leg, &Sweep::returns)) return Exchange::two_arrays;
  const Sweep& first = leg.front();
  if (leg.size() > 1) return Exchange::reshaped;
  return is_direct(first, first.source) && is_direct(first, first.target) ? Exchange::in_place
                                                                          : Exchange::staged;
}

bool follows_on(const Dimension& inner, const Dimension& outer) {
  return std::ranges::equal(
      inner.strides.each, outer.strides.each,
      [&](std::size_t low, std::size_t high) { return low * inner.length == high; });
}

/// Joins an untouched axis to the one inside it where their elements follow on.
void add_untouched(std::vector<Dimension>& dimensions, const Dimension& outer) {
  if (!dimensions.empty()) {
    Dimension& inner = dimensions.back();
    if (!inner.piece && follows_on(inner, outer)) {
      inner.length *= outer.length;
      return;
    }
  }
  if (outer.length > 1) dimensions.push_back(outer);
}

void add_untouched_axis(std::vector<Dimension>& dimensions, std::size_t axis,
                        const std::vector<Sight>& sights) {
  const Array& source = sights[0].array;
  const Array& target = sights[1].array;
  Sizes pieces{source.shape[axis]};
  if (source.reversed.contains(axis) != target.reversed.contains(axis)) {
    pieces = (source.reversed.contains(axis) ? source : target).reversed.at(axis);
  }
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    Dimension dimension{pieces[piece]};
    for (const auto& [side, array, weights] : sights) {
      const Sizes order =
          array.reversed.contains(axis) ? rising_weights(pieces) : falling_weights(pieces);
      dimension.strides[side] = array.strides[axis] * array.parts() * order[piece];
    }
    add_untouched(dimensions, dimension);
  }
}

void add_swept_axis(std::vector<Dimension>& dimensions, std::size_t axis,
                    const std::vector<Sight>& sights, const Leg& leg) {
  const Sweep& sweep = *first_along(leg, axis);
  for (std::size_t piece = 0; piece < sweep.pieces.size(); ++piece) {
    Dimension dimension{
        .length = sweep.pieces[piece], .swept = piece == sweep.piece, .axis = axis, .piece = piece};
    for (const auto& [side, array, weights] : sights) {
      dimension.strides[side] = array.strides[axis] * array.parts() * weights(axis)[piece];
    }
    note_tables(dimension, leg, piece);
    dimensions.push_back(dimension);
  }
}

/// The source, the target, their hooks' numbers, and any spectrum.
std::vector<Sight> sights_of(const Leg& leg, const Array& source, const Array& target) {
  const auto loaded = [&leg](std::size_t axis) { return first_along(leg, axis)->source.pieces; };
  const auto stored = [&leg](std::size_t axis) { return last_along(leg, axis)->target.pieces; };
  std::vector<Sight> sights{{Side::source, source, loaded}, {Side::target, target, stored}};
  if (source.hooked) sights.push_back({Side::load_index, source.numbers(), loaded});
  if (target.hooked) sights.push_back({Side::store_index, target.numbers(), stored});

  const auto bins = [&leg](std::size_t axis) {
    const Sweep& sweep = *first_along(leg, axis);
    return sweep.source.overlaps ? Sizes{1, 0} : falling_weights(sweep.pieces);
  };
  for_each_action(leg, [&](const Sweep& /*sweep*/, const Action& action) {
    if (const auto* filtering = std::get_if<Filtering>(&action.operation))
      sights.push_back({Side::gradient, *filtering->spectrum, bins});
  });
  return sights;
}

/// Rows of an odd length, such as half a spectrum, leave no run of columns aligned. Where a piece
/// that the pass leaves alone comes next, tiles can run on from row to row instead.
void merge_columns(Tile& tile, const Leg& leg) {
  if (tile.dimensions.size() < 2) return;
  const Dimension& columns = tile.dimensions[0];
  Dimension& rows = tile.dimensions[1];
  const bool is_bare = std::ranges::none_of(leg, [&](const Sweep& sweep) {
    return sweep.axis == rows.axis &&
           (sweep.source.view || sweep.target.view || sweep.source.limit + sweep.target.limit > 0);
  });
  if (columns.piece || !rows.piece || rows.swept || !is_bare || !follows_on(columns, rows) ||
      columns.length * tile.source_bytes % 128 == 0) {
    return;
  }
  rows.columns = columns.length;
  rows.length *= columns.length;
  rows.strides = columns.strides;
  tile.dimensions.erase(tile.dimensions.begin());
}

/// Whether the last dimension of the grid is made of the array's outermost axes, untouched.
bool ends_outermost(const Tile& tile, const Array& array, Side side) {
  const Sizes grid = grid_dimensions(tile);
  if (grid.empty() || array.overlaps_itself()) return false;
  std::size_t span = 0;
  for (const std::size_t axis : array.axes_outwards()) {
    if (array.shape[axis] > 1) span = array.shape[axis] * array.strides[axis] * array.parts();
  }
  const Dimension& last = tile.dimensions[grid.back()];
  return !last.piece && last.length * last.strides[side] == span;
}

}  // namespace

Tile outline(const Leg& leg, const Array& source, const Array& target, const Style& style,
             const std::optional<Sight>& gradient) {
  Tile tile{.dimensions = {},
            .swept_bytes = swept_bytes(leg, style),
            .source_bytes = source.type.scalar_bytes() * source.parts(),
            .target_bytes = target.type.scalar_bytes() * target.parts(),
            .scalar_bytes = source.type.scalar_bytes(),
            .exchange = exchange_of(leg),
            .loads_pairs = leg.front().turns.front().hold == Hold::pair,
            .mirrors = leg.back().target.view.period > 0 &&
                       leg.back().target.view.kind != View::halfcomplex,
            .walks = style.walks,
            .relays = style.relay_bytes > 0,
            .turns = leg.front().turns.size()};
  std::vector<Sight> sights = sights_of(leg, source, target);
  if (gradient) sights.push_back(*gradient);
  for (const std::size_t axis : source.axes_outwards()) {
    if (first_along(leg, axis) != nullptr) {
      add_swept_axis(tile.dimensions, axis, sights, leg);
    } else {
      add_untouched_axis(tile.dimensions, axis, sights);
    }
  }
  return tile;
}

Pass padded(const std::function<Pass(std::vector<LocalArray>&)>& list, const Style& style) {
  std::vector<LocalArray> arrays;
  const Pass unpadded = list(arrays);
  pad(arrays, unpadded, style.limits.local_bytes);
  Pass pass = list(arrays);
  if (pass.local_bytes > style.limits.local_bytes) {
    throw Unsupported(fmt::format("a pass needs {} bytes of local memory, but the device has {}",
                                  pass.local_bytes, style.limits.local_bytes));
  }
  if (pass.grid.size() > max_grid_rank) {
    throw Unsupported(
        fmt::format("the strides leave {} batch axes that cannot be merged; the limit is {}",
                    pass.grid.size(), max_grid_rank));
  }
  if (pass.tiles() > std::numeric_limits<std::int32_t>::max()) {
    throw Unsupported(
        fmt::format("the problem needs {} work-groups, and a launch holds 2^31 - 1; "
                    "split the batch",
                    pass.tiles()));
  }
  return pass;
}

Pass lower(const Leg& leg, const Array& source, const Array& target, const Style& style) {
  Tile tile = outline(leg, source, target, style);
  if (!style.cpu) merge_columns(tile, leg);
  tile = widen(tile, style);
  Pass pass = padded(
      [&](auto& arrays) { return list_rounds(leg, tile, source, target, style, arrays); }, style);
  pass.in_slabs =
      ends_outermost(tile, source, Side::source) && ends_outermost(tile, target, Side::target);
  return pass;
}

}  // namespace papilio::detail
