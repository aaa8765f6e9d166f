#include "plan/route.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <papilio/error.hpp>

#include "plan/lower.hpp"
#include "plan/relay.hpp"
#include "plan/reorder.hpp"
#include "plan/runs.hpp"

namespace papilio::detail {
namespace {

/// What a leg makes of `source`, packed densely with its axes in the order of the output's.
Array result_of(const Leg& leg, const Array& source, const Ends& ends) {
  Array result{Memory::scratch,
               {ends.between, leg.back().target.complex},
               source.shape,
               Sizes(source.shape.size())};
  for (const Sweep& sweep : leg) result.shape[sweep.axis] = sweep.target.extent;
  std::size_t stride = 1;
  for (const std::size_t axis : ends.output.axes_outwards()) {
    result.strides[axis] = stride;
    stride *= result.shape[axis];
  }
  return result;
}

/// Whether each tile stores only where it alone has loaded, were both arrays in one place.
bool works_in_place(const Leg& leg, const Array& source, const Array& target) {
  const auto keeps_pieces = [&](const Sweep& sweep) {
    if (sweep.source.overlaps) return false;
    const auto strays = [](const View& view) { return view && view.kind != View::halfcomplex; };
    return product(sweep.pieces) == sweep.pieces[sweep.piece] ||
           (sweep.source.pieces == sweep.target.pieces && !strays(sweep.source.view) &&
            !strays(sweep.target.view));
  };
  if (!std::ranges::all_of(leg, keeps_pieces) || source.planar != target.planar ||
      source.type.scalar != target.type.scalar) {
    return false;
  }
  for (std::size_t axis = 0; axis < source.shape.size(); ++axis) {
    const bool is_swept = first_along(leg, axis) != nullptr;
    if (!is_swept && source.reversed.contains(axis) != target.reversed.contains(axis)) return false;
  }
  // Rows may change their length and type if they are innermost and a tile holds them whole.
  const std::size_t inner = source.axes_outwards().front();
  const auto along_rows = std::ranges::find(leg, inner, &Sweep::axis);
  const bool holds_rows = along_rows != leg.end() && along_rows->pieces.size() == 1 &&
                          target.axes_outwards().front() == inner;
  for (std::size_t axis = 0; axis < source.shape.size(); ++axis) {
    if ((holds_rows && axis == inner) || source.shape[axis] * target.shape[axis] == 1) continue;
    if (source.strides[axis] * source.parts() != target.strides[axis] * target.parts())
      return false;
  }
  return holds_rows || source.type == target.type;
}

Leg copy_of(const Array& array, bool complex) {
  const std::size_t axis = array.axes_outwards().front();
  const Sizes pieces{1, array.shape[axis]};
  return {copy_at({axis, pieces}, plain_port(complex, pieces, 0, {1}, {1, 1}))};
}

/// Where an array between two passes lives. A pass that cannot work in place may need both halves
/// of the scratch.
enum class Room { callers, front, back };

struct Lodging {
  Array array;
  Room room = Room::callers;
};

/// The places for `result`, best first. In place, the input's layout is one of them.
std::vector<Lodging> lodgings_for(const Array& result, const Ends& ends) {
  std::vector<Lodging> found;
  for (const Array* end : {&ends.output, &ends.input}) {
    const bool writable = end == &ends.output || ends.placement == Placement::in_place;
    if (writable && result.type == end->type &&
        std::ranges::equal(result.shape, end->shape, std::less_equal{})) {
      found.push_back({*end});
      found.back().array.hooked = false;
      found.back().array.shape = result.shape;
      found.back().array.reversed = result.reversed;
    }
  }
  found.push_back({result, Room::front});
  found.push_back({result, Room::back});
  return found;
}

/// Where the legs so far store.
using Path = std::vector<Lodging>;

/// The path that goes least far into the scratch is best, and then the one that leaves it soonest.
auto demerit(const Path& path) {
  std::vector<Room> rooms(path.size());
  std::ranges::transform(path, rooms.rbegin(), &Lodging::room);
  return std::pair(std::ranges::max(rooms), rooms);
}

Path lodge(const std::vector<Leg>& legs, const std::vector<Array>& results, const Ends& ends) {
  // The best path to each lodging. Out of place, the input shares a room with none of them.
  std::vector<Path> paths{{{ends.input}}};
  for (std::size_t i = 0; i < legs.size(); ++i) {
    const bool is_apart = i == 0 && ends.placement == Placement::out_of_place;
    std::vector<Path> longer;
    for (const Lodging& next : i + 1 < legs.size() ? lodgings_for(results[i], ends)
                                                   : std::vector<Lodging>{{ends.output}}) {
      const auto leads_on = [&](const Path& path) {
        return is_apart || path.back().room != next.room ||
               works_in_place(legs[i], path.back().array, next.array);
      };
      const auto best = std::ranges::find_if(paths, leads_on);
      if (best != paths.end()) longer.emplace_back(*best).push_back(next);
    }
    std::ranges::stable_sort(longer, {}, demerit);
    paths = std::move(longer);
  }
  return {paths.front().begin() + 1, paths.front().end()};
}

std::size_t bytes_in(Room room, const std::vector<Lodging>& lodgings) {
  std::size_t bytes = 0;
  for (const Lodging& lodging : lodgings) {
    if (lodging.room == room) bytes = std::max(bytes, lodging.array.extent().bytes());
  }
  return bytes;
}

std::size_t scratch_for(const std::vector<Lodging>& lodgings) {
  const std::size_t back = bytes_in(Room::back, lodgings);
  return round_up(bytes_in(Room::front, lodgings), back > 0 ? 128 : 1) + back;
}

void check_writable(const Array& array) {
  if (!array.overlaps_itself()) return;
  throw InvalidArgument(fmt::format(
      "strides ({}) put elements of shape ({}) in one place or among each other, so that array can "
      "be read but not written",
      fmt::join(array.strides, ", "), fmt::join(array.shape, ", ")));
}

void attach(const Hooks& hooks, Ends& ends) {
  ends.input.hooked = !hooks.load.source.empty();
  ends.output.hooked = !hooks.store.source.empty();
  ends.input.hook_period = hooks.load.period;
  ends.output.hook_period = hooks.store.period;
  for (Array* array : {&ends.input, &ends.output}) array->hook_takes_complex = array->type.complex;
  if (!hooks.stores_real) return;
  if (!ends.output.hooked || !ends.output.type.complex || ends.output.planar) {
    throw InvalidArgument(
        "hooks.stores_real needs a store hook, and a complex output that is not planar");
  }
  ends.output.type.complex = false;
}

}  // namespace

Schedule route(std::vector<Leg> legs, Ends ends, const Style& style) {
  if (style.hooks) attach(*style.hooks, ends);
  check_writable(ends.output);
  if (ends.placement == Placement::in_place) {
    check_writable(ends.input);
    if (legs.size() == 1 && !works_in_place(legs[0], ends.input, ends.output)) {
      legs.push_back(copy_of(ends.output, legs[0].back().target.complex));
    }
  }
  std::vector<Array> results;
  results.reserve(legs.size());
  for (const Leg& leg : legs) {
    results.push_back(result_of(leg, results.empty() ? ends.input : results.back(), ends));
  }
  std::vector<Lodging> lodgings = lodge(legs, results, ends);

  std::vector<Leg> reordered = legs;
  reorder_at_the_ends(reordered, results);
  if (auto fewer = lodge(reordered, results, ends); scratch_for(fewer) < scratch_for(lodgings)) {
    legs = std::move(reordered);
    lodgings = std::move(fewer);
  }

  Schedule schedule{.input = ends.input.extent(),
                    .output = ends.output.extent(),
                    .scratch_bytes = scratch_for(lodgings)};
  const std::size_t back_start = schedule.scratch_bytes - bytes_in(Room::back, lodgings);
  for (auto& [target, room] : lodgings) {
    if (room == Room::back) target.start = back_start / target.type.scalar_bytes();
  }
  const auto pass = [&](std::size_t i, const Style& its_style) {
    return lower(legs[i], i == 0 ? ends.input : lodgings[i - 1].array, lodgings[i].array,
                 its_style);
  };
  for (std::size_t i = 0; i < legs.size(); ++i) {
    Pass& added = schedule.passes.emplace_back(pass(i, style));
    const bool is_apart = (i == 0 && ends.placement == Placement::out_of_place) ||
                          lodgings[i].room != (i == 0 ? Room::callers : lodgings[i - 1].room);
    if (is_apart) stream_stores(added, lodgings[i].array.extent().bytes(), style);
  }
  add_relay(schedule, ends.placement, style, pass);
  return schedule;
}

}  // namespace papilio::detail
