#include "plan/route.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "plan/lower.hpp"

namespace papilio::detail {
namespace {

/// Where an array between two passes lives. A pass that cannot work in place may need both halves
/// of the scratch.
enum class Room { output, front, back };

/// What a leg makes of `source`, packed densely with its axes in the order of the output's.
Array result_of(const Leg& leg, const Array& source, const Array& output) {
  Array result{Memory::scratch, source.type, source.shape, Sizes(source.shape.size())};
  for (const Sweep& sweep : leg) result.shape[sweep.axis] = sweep.target.extent;
  result.type.complex = leg.back().target.complex;
  std::size_t stride = 1;
  for (const std::size_t axis : output.axes_outwards()) {
    result.strides[axis] = stride;
    stride *= result.shape[axis];
  }
  return result;
}

bool fits_in(const Array& array, const Array& output) {
  return array.type == output.type &&
         std::ranges::equal(array.shape, output.shape, std::less_equal{});
}

/// Whether each tile stores only where it alone has loaded.
bool works_in_place(const Leg& leg, const Array& source, const Array& target) {
  return source.type == target.type && source.strides == target.strides &&
         std::ranges::all_of(
             leg, [](const Sweep& sweep) { return sweep.source.pieces == sweep.target.pieces; });
}

Leg copy_of(const Array& array) {
  const std::size_t axis = array.axes_outwards().front();
  const Port port{array.type.complex, array.shape[axis], {1}, {1, 1}};
  return {{axis, {1, array.shape[axis]}, 0, {1}, port, {Turn{}}, port}};
}

Array housed(Array array, Room room, const Array& output) {
  if (room == Room::output) {
    array.memory = Memory::output;
    array.strides = output.strides;
  }
  return array;
}

/// The room of what each leg stores, settled from the last leg backwards.
std::vector<Room> choose_rooms(const std::vector<Leg>& legs, const std::vector<Array>& results,
                               bool output_is_free) {
  const Array& output = results.back();
  std::vector<Room> rooms(legs.size(), Room::output);
  for (std::size_t i = legs.size() - 1; i-- > 0;) {
    for (const Room room : {Room::output, Room::front, Room::back}) {
      const bool barred = i == 0 && !output_is_free;
      if (room == Room::output && (barred || !fits_in(results[i], output))) continue;
      rooms[i] = room;
      if (room != rooms[i + 1] || works_in_place(legs[i + 1], housed(results[i], room, output),
                                                 housed(results[i + 1], room, output))) {
        break;
      }
    }
  }
  return rooms;
}

}  // namespace

Schedule route(std::vector<Leg> legs, const Array& input, const Array& output, Placement placement,
               const Style& style) {
  const bool output_is_free =
      placement == Placement::out_of_place || works_in_place(legs.front(), input, output);
  if (!output_is_free && legs.size() == 1) legs.push_back(copy_of(output));

  std::vector<Array> results;
  for (const Leg& leg : legs) {
    results.push_back(result_of(leg, results.empty() ? input : results.back(), output));
  }
  results.back() = output;
  const std::vector<Room> rooms = choose_rooms(legs, results, output_is_free);

  std::array<std::size_t, 3> bytes{};
  const auto bytes_of = [&](Room room) -> std::size_t& {
    return bytes.at(static_cast<std::size_t>(room));
  };
  for (std::size_t i = 0; i < legs.size(); ++i) {
    bytes_of(rooms[i]) = std::max(bytes_of(rooms[i]), results[i].extent().bytes());
  }
  const std::size_t back_start =
      bytes_of(Room::back) > 0 ? round_up(bytes_of(Room::front), 128) : bytes_of(Room::front);

  Schedule schedule{.input = input.extent(),
                    .output = output.extent(),
                    .scratch_bytes = back_start + bytes_of(Room::back)};
  Array source = input;
  for (std::size_t i = 0; i < legs.size(); ++i) {
    Array target = housed(results[i], rooms[i], output);
    if (rooms[i] == Room::back) target.start = back_start / target.type.scalar_bytes();
    schedule.passes.push_back(lower(legs[i], source, target, style));
    source = target;
  }
  return schedule;
}

}  // namespace papilio::detail
