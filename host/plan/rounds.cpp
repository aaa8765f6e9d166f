#include "plan/rounds.hpp"

#include <algorithm>
#include <bit>

#include "plan/deal.hpp"
#include "plan/frame.hpp"

namespace papilio::detail {
namespace {

/// An array that the rounds of a sweep load or store, in the sweep's coordinates.
struct Station {
  Memory memory = Memory::local;
  std::size_t parts = 2;
  std::size_t start = 0;
  std::size_t array = 0;
  Linear offset{};
  const Port* port = nullptr;  ///< None for the sweep's own array, which is laid out by digit.
  Linear order{};              ///< Neighbouring work-items follow its smallest weights.
};

/// Hands out the local arrays of a pass. Each is dead once the next is full, so on a GPU they share
/// one place, with the tile in registers meanwhile; on a CPU they take two places in turn.
class LocalArrays {
 public:
  LocalArrays(bool cpu, std::vector<LocalArray>& arrays) : places_(cpu ? 2 : 1), arrays_(arrays) {}

  Station lay_out(const Frame& frame, const Sizes& coordinates, std::size_t parts) {
    Station station{.parts = parts, .array = count_++, .offset = Linear(frame.sizes().size())};
    if (station.array == arrays_.size()) {
      Sizes sizes;
      for (const std::size_t c : coordinates) sizes.push_back(frame.sizes()[c]);
      arrays_.push_back({sizes, rising_weights(sizes)});
    }
    const LocalArray& array = arrays_[station.array];
    for (std::size_t level = 0; level < coordinates.size(); ++level) {
      station.offset[coordinates[level]] = array.strides[level] * parts;
    }
    largest_ = std::max(largest_, round_up(array.elements() * parts, 2));
    return station;
  }

  /// Gives each array its start, and returns the total size.
  std::size_t settle(std::vector<Round>& rounds) const {
    for (Round& round : rounds) {
      for (Access* access : {&round.source, &round.target}) {
        if (!access->is_global()) access->start = access->array % places_ * largest_;
      }
    }
    return largest_ * std::min(count_, places_);
  }

 private:
  std::size_t places_;
  std::vector<LocalArray>& arrays_;
  std::size_t count_ = 0;
  std::size_t largest_ = 0;
};

class SweepRounds {
 public:
  SweepRounds(const Tile& tile, const Sweep& sweep, const Style& style)
      : tile_(tile), sweep_(sweep), style_(style), frame_(tile, sweep) {}

  [[nodiscard]] Station in_global(const Array& array, const Port& port,
                                  std::size_t Dimension::*side) const {
    const Linear offset = strides(side, port);
    return {array.memory, array.parts(), array.start, 0, offset, &port, offset};
  }

  /// A local array in natural order, between two sweeps.
  [[nodiscard]] Station hand_over(LocalArrays& arrays) const {
    const Linear order = strides(&Dimension::source_stride, sweep_.target);
    const std::size_t parts = sweep_.target.complex ? 2 : 1;
    return seen_through(arrays.lay_out(frame_, frame_.coordinates(order, true), parts),
                        sweep_.target);
  }

  [[nodiscard]] Station seen_through(Station natural, const Port& port) const {
    natural.offset.resize(frame_.lane() + 1);
    for (const std::size_t weight : port.digits) {
      natural.offset.push_back(weight * natural.offset[frame_.swept()]);
    }
    natural.port = &port;
    natural.order = strides(&Dimension::source_stride, port);
    return natural;
  }

  /// Whether global memory is better reached by a round of its own, through local memory.
  [[nodiscard]] bool needs_staging(const Station& station, const Turn& turn, bool loads) const {
    if (station.memory == Memory::local || !tile_.fits(style_)) return false;
    if (!loads && style_.write_back) return style_.write_back == WriteBack::transposed;
    const Walk direct = walk(turn, station);
    return scatters(access(station, direct), direct.values.size, tile_.lanes, loads, style_);
  }

  [[nodiscard]] Station own_array(LocalArrays& arrays, const Station& source) const {
    Station own = arrays.lay_out(frame_, frame_.coordinates(source.order, false),
                                 style_.value.complex ? 2 : 1);
    own.order = source.order;
    return own;
  }

  [[nodiscard]] Round compute(const Turn& turn, const Station& from, const Station& to) const {
    const Walk steps = walk(turn, from.memory == Memory::local && to.port != nullptr ? to : from);
    Round round = connect(from, to, steps);
    for (const Action& action : turn.actions) {
      round.steps.push_back({action.operation, frame_.overall(frame_.index(action.index), steps)});
    }
    return round;
  }

  /// Copies between global memory, in its own order, and the sweep's array.
  [[nodiscard]] Round stage(const Station& global, const Station& own, bool loads) const {
    const Sizes order = frame_.coordinates(global.order, true);
    const std::size_t inner = order.empty() ? frame_.swept() : order.front();
    const std::size_t run = staged_run(frame_.sizes()[inner], global.parts, tile_.lanes, style_);
    const Walk steps = frame_.walk(global.order, true, inner, run);
    Round round = loads ? connect(global, own, steps) : connect(own, global, steps);

    Access& local = loads ? round.target : round.source;
    local.along = frame_.within_tile(unit(frame_.swept()), steps);
    for (std::size_t d = 0; d < sweep_.radices.size(); ++d) {
      append(local.positions, {Counter::position, global.port->digits[d], sweep_.radices[d],
                               own.offset[frame_.digit(d)]});
    }
    if (frame_.sizes()[inner] % run != 0) {
      const Bound overhang{frame_.within_tile(unit(inner), steps), frame_.sizes()[inner]};
      round.source.bounds.push_back(overhang);
      round.target.bounds.push_back(overhang);
    }
    return round;
  }

 private:
  [[nodiscard]] Linear strides(std::size_t Dimension::*side, const Port& port) const {
    Sizes weights;
    for (const Dimension& dimension : tile_.dimensions) weights.push_back(dimension.*side);
    return frame_.spread(weights, port.digits);
  }

  [[nodiscard]] Linear unit(std::size_t coordinate) const {
    Linear linear(frame_.sizes().size());
    linear[coordinate] = 1;
    return linear;
  }

  [[nodiscard]] Walk walk(const Turn& turn, const Station& leader) const {
    return frame_.walk(leader.order, false, frame_.digit(turn.digit), sweep_.radices[turn.digit]);
  }

  [[nodiscard]] Round connect(const Station& from, const Station& to, const Walk& steps) const {
    Round round{.radix = steps.values.size,
                .source = access(from, steps),
                .steps = {},
                .target = access(to, steps),
                .overwrites = !style_.cpu && from.memory == Memory::local &&
                              to.memory == Memory::local && from.array != to.array};
    for (const Slice& slice : steps.butterflies) round.butterflies *= slice.size;
    return round;
  }

  [[nodiscard]] Access access(const Station& station, const Walk& steps) const {
    Access result{.memory = station.memory,
                  .parts = station.parts,
                  .start = station.start,
                  .array = station.array,
                  .offset = frame_.within_tile(station.offset, steps)};
    if (result.is_global()) result.bounds = partial_tile_bounds(steps);
    if (const Port* port = station.port) {
      const Linear index = frame_.spread(frame_.on_axis(port->pieces), port->digits);
      std::size_t last = 0;
      for (std::size_t p = 0; p < sweep_.pieces.size(); ++p) {
        last += (sweep_.pieces[p] - 1) * port->pieces[p];
      }
      if (last >= port->extent)
        result.bounds.push_back({frame_.overall(index, steps), port->extent});
    }
    return result;
  }

  /// An untouched axis is bounded even when tiles divide it, so that its length changes no source.
  [[nodiscard]] std::vector<Bound> partial_tile_bounds(const Walk& steps) const {
    std::vector<Bound> bounds;
    const Sizes grid = grid_dimensions(tile_);
    for (std::size_t g = 0; g < grid.size(); ++g) {
      const Dimension& dimension = tile_.dimensions[grid[g]];
      if (dimension.piece ? dimension.length % dimension.extent == 0 : dimension.extent == 1)
        continue;
      Sizes weights(tile_.dimensions.size());
      weights[grid[g]] = 1;
      bounds.push_back(
          {.index = frame_.within_tile(frame_.spread(weights, {}), steps), .ragged = g});
    }
    return bounds;
  }

  const Tile& tile_;
  const Sweep& sweep_;
  const Style& style_;
  Frame frame_;
};

std::vector<GridDimension> grid_of(const Tile& tile) {
  std::vector<GridDimension> grid;
  for (const std::size_t d : grid_dimensions(tile)) {
    const Dimension& dimension = tile.dimensions[d];
    grid.push_back({dimension.length, dimension.extent, dimension.source_stride * dimension.extent,
                    dimension.target_stride * dimension.extent});
  }
  if (grid.empty()) grid.emplace_back();
  return grid;
}

}  // namespace

Pass list_rounds(const Leg& leg, const Tile& tile, const Array& source, const Array& target,
                 const Style& style, std::vector<LocalArray>& local_arrays) {
  Pass pass{.scalar = style.value.scalar,
            .cpu = style.cpu,
            .lanes = tile.lanes,
            .grid = grid_of(tile),
            .rounds = {}};
  LocalArrays arrays(style.cpu, local_arrays);
  Station to;
  bool stages_out = false;
  for (const Sweep& sweep : leg) {
    const SweepRounds rounds(tile, sweep, style);
    const bool is_last = &sweep == &leg.back();
    const Station from = &sweep == &leg.front()
                             ? rounds.in_global(source, sweep.source, &Dimension::source_stride)
                             : rounds.seen_through(to, sweep.source);
    if (is_last) to = rounds.in_global(target, sweep.target, &Dimension::target_stride);
    const bool stages_in = rounds.needs_staging(from, sweep.turns.front(), true);
    stages_out = is_last && rounds.needs_staging(to, sweep.turns.back(), false);
    const bool exchanges = stages_in || stages_out || sweep.turns.size() > 1;
    const Station own = exchanges ? rounds.own_array(arrays, from) : Station{};
    if (!is_last) to = rounds.hand_over(arrays);

    if (stages_in) pass.rounds.push_back(rounds.stage(from, own, true));
    for (const Turn& turn : sweep.turns) {
      const bool loads = &turn == &sweep.turns.front() && !stages_in;
      const bool stores = &turn == &sweep.turns.back() && !stages_out;
      pass.rounds.push_back(rounds.compute(turn, loads ? from : own, stores ? to : own));
    }
    if (stages_out) pass.rounds.push_back(rounds.stage(to, own, false));
  }
  pass.local_bytes = arrays.settle(pass.rounds) * tile.lanes * style.value.scalar_bytes();
  deal(pass, tile.has_columns(), style);
  if (stages_out) pass.write_back = WriteBack::transposed;
  return pass;
}

}  // namespace papilio::detail
