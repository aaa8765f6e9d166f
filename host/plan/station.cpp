#include "plan/station.hpp"

#include <algorithm>

namespace papilio::detail {
namespace {

/// An untouched axis is bounded even when tiles divide it, so that its length changes no source.
void bound_partial_tiles(Access& access, const Frame& frame, const Walk& walk) {
  const Tile& tile = frame.tile();
  const Sizes grid = grid_dimensions(tile);
  for (std::size_t g = 0; g < grid.size(); ++g) {
    const Dimension& dimension = tile.dimensions[grid[g]];
    if (dimension.piece ? dimension.length % dimension.extent == 0 : dimension.extent == 1)
      continue;
    if (access.side == Side::gradient && dimension.strides[access.side] == 0) continue;
    Sizes weights(tile.dimensions.size());
    weights[grid[g]] = 1;
    access.edges.push_back({frame.within_tile(frame.spread(weights, {}), walk), g});
  }
}

void bound(Access& access, Bound bound) {
  const bool can_exceed =
      bound.limit > 0 && largest(bound.index) + bound.imaginary_step >= bound.limit;
  if (can_exceed || bound.floor > 0) access.bounds.push_back(std::move(bound));
}

/// The first sweep loads the tile for the other axes too, and the last one stores it.
void bound_other_axes(Access& access, const Frame& frame, const Walk& walk) {
  const bool loads = access.side == Side::source || access.side == Side::load_index;
  for (const Sweep& sweep : frame.leg()) {
    const Port& port = loads ? sweep.source : sweep.target;
    const Sweep* outermost = (loads ? first_along : last_along)(frame.leg(), sweep.axis);
    if (sweep.axis == frame.axis() || &sweep != outermost || access.side == Side::gradient)
      continue;
    const Linear index = frame.spread(frame.on_axis(sweep.axis, port.index_weights()), {});
    bound(access, {frame.overall(index, walk), port.limit, port.lead});
  }
}

/// The offsets of the positions that a port's view gives, on an axis with this stride.
Layout positions_of(const Port& port, std::size_t stride, bool is_global) {
  const Sizes& digits = port.view.digits;
  const std::size_t extent = is_global ? port.extent : port.view.extent;
  Layout layout;
  if (digits.empty()) append(layout, {Counter::view, 1, port.view.extent, stride});
  for (std::size_t below = 1; const std::size_t digit : digits) {
    append(layout, {Counter::position, below, digit, extent / below / digit * stride});
    below *= digit;
  }
  return layout;
}

/// Neighbours in a real array move as one complex element, if a GPU can align them.
void pair_up(Access& access, const Port& port, std::size_t stride, std::size_t lanes, bool cpu) {
  const std::size_t shift = std::max<std::size_t>(port.partner, 1) * stride;
  const bool even =
      std::ranges::all_of(access.offset, [](const Digit& digit) { return digit.stride % 2 == 0; });
  const bool aligned = access.is_global() ? cpu || even : lanes == 1 && even;
  if (!access.view && port.partner == 0 && shift == 1 && aligned &&
      access.side < Side::load_index) {
    access.parts = 2;
  } else {
    access.imaginary = Imaginary::same_array;
    access.imaginary_shift = access.view ? 0 : shift;
  }
}

/// The station at which each element of a hooked one is its own number.
Station numbers_of(const Frame& frame, const Station& hooked) {
  const Access& access = hooked.prototype;
  const Side side = access.side == Side::source ? Side::load_index : Side::store_index;
  // Only a dense array has a start of its own, which lies before its first element.
  const std::size_t start = -(-access.start / access.parts);
  const Linear offset = frame.strides(side, hooked.port->digits);
  return {{.memory = access.memory, .side = side, .parts = 1, .start = start},
          offset,
          offset,
          hooked.port};
}

}  // namespace

Station global_station(const Frame& frame, const Array& array, const Port& port, Side side) {
  const Linear offset = frame.strides(side, port.digits);
  const bool wraps = array.hook_period > 0 && array.numbers().extent().elements > array.hook_period;
  return {{.memory = array.memory,
           .side = side,
           .scalar = array.type.scalar,
           .parts = array.parts(),
           .alignment = array.parts(),
           .imaginary = array.planar ? Imaginary::own_plane : Imaginary::absent,
           .start = array.start,
           .hook_takes_complex = array.hook_takes_complex,
           .hook_period = wraps ? array.hook_period : 0},
          offset,
          offset,
          &port,
          array.hooked};
}

Station natural_station(const Frame& frame, const Station& laid_out, const Port& port) {
  Linear offset = laid_out.offset;
  offset.resize(frame.lane() + 1);
  for (const std::size_t weight : port.digits) offset.push_back(weight * offset[frame.swept()]);
  return {laid_out.prototype, offset, frame.strides(Side::source, port.digits), &port};
}

Access access_of(const Frame& frame, const Station& station, const Walk& walk, bool cpu) {
  Access access = station.prototype;
  if (station.port == nullptr) {
    access.offset = frame.within_tile(station.offset, walk);
    return access;
  }

  const Port& port = *station.port;
  const bool wraps = port.count == frame.sizes()[frame.digit(0)];
  const Linear on_piece = frame.index({.digits = port.digits});
  // A local array holds just the tile, so there the swept piece stands for the whole axis.
  const Linear on_axis = access.is_global()
                             ? frame.spread(frame.on_axis(frame.axis(), port.pieces), port.digits)
                             : on_piece;
  const Linear index =
      access.is_global()
          ? frame.spread(frame.on_axis(frame.axis(), port.index_weights()), port.digits)
          : on_piece;
  Linear offset = station.offset;
  if (port.view) {
    const std::size_t stride = offset[frame.swept()] / on_axis[frame.swept()];
    for (std::size_t c = 0; c < offset.size(); ++c) {
      if (index[c] != 0) offset[c] -= on_axis[c] * stride;
    }
    access.along = frame.overall(index, walk);
    access.view = port.view;
    access.positions = positions_of(port, stride, access.is_global());
  }
  access.offset = frame.within_tile(offset, walk, wraps);
  // With constant strides between tiles, a compiler can simplify what a hook makes of a number.
  if (access.side >= Side::load_index) {
    for (const Digit& digit : frame.place(offset)) append(access.offset, digit);
  }
  if (port.paired) pair_up(access, port, station.offset[frame.swept()], frame.tile().lanes, cpu);

  bound(access, {frame.within_tile(on_piece, walk, wraps), port.count, 0, port.partner});
  if (access.is_global()) {
    bound(access,
          {frame.overall(index, walk), port.limit, port.lead, port.partner * index[frame.swept()]});
    bound_other_axes(access, frame, walk);
    bound_partial_tiles(access, frame, walk);
  }
  if (station.hooked)
    access.numbers =
        std::make_shared<Access>(access_of(frame, numbers_of(frame, station), walk, cpu));
  return access;
}

}  // namespace papilio::detail
