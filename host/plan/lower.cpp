#include "plan/lower.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <papilio/error.hpp>

#include "plan/banks.hpp"
#include "plan/rounds.hpp"
#include "plan/tile.hpp"

namespace papilio::detail {
namespace {

/// Lanes share every table entry, except that consecutive complex factors can be loaded together.
bool shares_tables(const Leg& leg, std::size_t axis, std::size_t piece) {
  for (const Sweep& sweep : leg) {
    for (const Turn& turn : sweep.turns) {
      for (const auto& [operation, index] : turn.actions) {
        if (sweep.axis != axis || piece >= index.pieces.size()) continue;
        const bool learned =
            std::holds_alternative<Pairs>(operation) || std::holds_alternative<Bias>(operation);
        if (index.pieces[piece] > (learned ? 0 : 1)) return false;
      }
    }
  }
  return true;
}

/// The largest array that a leg keeps in local memory, for one row or column.
std::size_t swept_bytes(const Leg& leg, const Style& style) {
  std::size_t most = 0;
  for (const Sweep& sweep : leg) {
    std::size_t bytes = product(sweep.radices) * style.value.bytes();
    for (const Port* port : {&sweep.source, &sweep.target}) {
      bytes =
          std::max(bytes, port->stored() * ElementType{style.value.scalar, port->complex}.bytes());
    }
    for (const Sweep& other : leg) {
      const bool is_first_on_axis = &other == &*std::ranges::find(leg, other.axis, &Sweep::axis);
      if (is_first_on_axis && other.axis != sweep.axis)
        bytes *= length_before(leg, sweep, other.axis);
    }
    most = std::max(most, bytes);
  }
  return most;
}

std::size_t places(const Leg& leg, const Style& style) {
  const Sweep& first = leg.front();
  const bool one_array =
      leg.size() == 1 && is_direct(first, first.source) && is_direct(first, first.target);
  return (style.cpu && !one_array) || std::ranges::any_of(leg, &Sweep::returns) ? 2 : 1;
}

/// Joins an untouched axis to the one inside it where their elements follow on.
void add_untouched(std::vector<Dimension>& dimensions, const Dimension& outer) {
  if (!dimensions.empty()) {
    Dimension& inner = dimensions.back();
    if (!inner.piece && inner.source_stride * inner.length == outer.source_stride &&
        inner.target_stride * inner.length == outer.target_stride) {
      inner.length *= outer.length;
      return;
    }
  }
  if (outer.length > 1) dimensions.push_back(outer);
}

Tile choose_tile(const Leg& leg, const Array& source, const Array& target, const Style& style) {
  Tile tile{.dimensions = {},
            .swept_bytes = swept_bytes(leg, style),
            .source_bytes = source.type.scalar_bytes() * source.parts(),
            .target_bytes = target.type.scalar_bytes() * target.parts(),
            .places = places(leg, style)};
  for (const std::size_t axis : source.axes_outwards()) {
    const std::size_t source_stride = source.strides[axis] * source.parts();
    const std::size_t target_stride = target.strides[axis] * target.parts();
    const auto sweep = std::ranges::find(leg, axis, &Sweep::axis);
    if (sweep == leg.end()) {
      add_untouched(tile.dimensions, {source.shape[axis], source_stride, target_stride});
      continue;
    }
    const Sweep& last = *std::ranges::find(leg.rbegin(), leg.rend(), axis, &Sweep::axis);
    for (std::size_t piece = 0; piece < sweep->pieces.size(); ++piece) {
      tile.dimensions.push_back({.length = sweep->pieces[piece],
                                 .source_stride = source_stride * sweep->source.pieces[piece],
                                 .target_stride = target_stride * last.target.pieces[piece],
                                 .swept = piece == sweep->piece,
                                 .shares_tables = shares_tables(leg, axis, piece),
                                 .axis = axis,
                                 .piece = piece});
    }
  }
  return widen(tile, style);
}

/// Left alone, the compiler may take so many registers that only one large group fits a compute
/// unit, where two would overlap their memory traffic with each other's arithmetic.
std::size_t register_limit(const Pass& pass, const Style& style) {
  const std::size_t limit = style.limits.registers / (2 * pass.group_size) / 8 * 8;
  std::size_t values = 0;
  for (const Round& round : pass.rounds) values = std::max(values, round.held * round.radix);
  const std::size_t held = values * pass.lanes * style.value.bytes() / sizeof(float);
  const bool two_fit = 2 * pass.local_bytes <= style.limits.local_bytes && 2 * held <= limit;
  return two_fit && limit < 255 && 3 * held > limit ? limit : 0;
}

}  // namespace

Pass lower(const Leg& leg, const Array& source, const Array& target, const Style& style) {
  const Tile tile = choose_tile(leg, source, target, style);
  std::vector<LocalArray> arrays;
  const Pass unpadded = list_rounds(leg, tile, source, target, style, arrays);
  pad(arrays, unpadded, style.limits.local_bytes);
  Pass pass = list_rounds(leg, tile, source, target, style, arrays);
  pass.register_limit = register_limit(pass, style);
  if (pass.local_bytes > style.limits.local_bytes) {
    throw Unsupported(fmt::format("a pass needs {} bytes of local memory, but the device has {}",
                                  pass.local_bytes, style.limits.local_bytes));
  }
  if (pass.groups() > std::numeric_limits<std::int32_t>::max()) {
    throw Unsupported(
        fmt::format("the problem needs {} work-groups, and a launch holds 2^31 - 1; "
                    "split the batch",
                    pass.groups()));
  }
  return pass;
}

}  // namespace papilio::detail
