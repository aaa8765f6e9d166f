#include "plan/rounds.hpp"

#include <algorithm>

#include "plan/deal.hpp"
#include "plan/local_arrays.hpp"
#include "plan/runs.hpp"
#include "plan/station.hpp"

namespace papilio::detail {
namespace {

/// Makes the rounds of one sweep.
class SweepRounds {
 public:
  SweepRounds(const Tile& tile, const Leg& leg, const Sweep& sweep, const Style& style)
      : sweep_(sweep), style_(style), frame_(tile, leg, sweep) {}

  [[nodiscard]] const Frame& frame() const { return frame_; }

  /// Whether global memory is better reached by a round of its own, through local memory.
  [[nodiscard]] bool wants_staging(const Station& global, bool loads) const {
    const Port& port = *global.port;
    Tile staged = frame_.tile();
    if (!is_direct(sweep_, port)) staged.exchange = std::max(staged.exchange, Exchange::reshaped);
    const bool is_bent = port.view && !is_direct(sweep_, port);
    if (!staged.fits(style_) || (is_bent && sweep_.pieces.size() > 1)) return false;
    if (!loads && style_.write_back) return style_.write_back == WriteBack::transposed;
    const Turn& turn = loads ? sweep_.turns.front() : sweep_.turns.back();
    if (turn.hold == Hold::run && !port.view && !port.paired) return false;
    const Walk direct = walk(turn, global);
    const Access access = access_of(frame_, global, direct, style_.cpu);
    const bool in_rows = global.offset[frame_.swept()] == global.prototype.parts;
    if (in_rows && (is_bent || turn.hold == Hold::pair)) {
      return scatters_in_rows(access, port.stored(), frame_.tile().lanes, loads, style_);
    }
    return scatters(access, direct.values.size, frame_.tile().lanes, loads, style_);
  }

  /// The array in which the sweep's digits stay between its turns.
  [[nodiscard]] Station own_array(LocalArrays& arrays, const Station& from) const {
    Station own = arrays.lay_out(frame_, frame_.coordinates(from.order, false),
                                 style_.value.complex, style_.cpu || sweep_.returns);
    own.order = from.order;
    return own;
  }

  /// The array, in natural order, from which the next sweep loads.
  [[nodiscard]] Station hand_over(LocalArrays& arrays, const Station& from) const {
    const Port& port = sweep_.target;
    if (sweep_.returns) {
      arrays.return_to(from);
      return natural_station(frame_, from, port);
    }
    const Frame after = frame_.resized(port.stored());
    const Station laid_out =
        arrays.lay_out(after, after.coordinates(from.order, true), port.complex, style_.cpu);
    return natural_station(frame_, laid_out, port);
  }

  void add_turns(std::vector<Round>& rounds, const Station& from, const Station& own,
                 const Station& to) const {
    for (const Turn& turn : sweep_.turns) {
      rounds.push_back(compute(turn, &turn == &sweep_.turns.front() ? from : own,
                               &turn == &sweep_.turns.back() ? to : own, from));
    }
  }

  /// Copies between global memory, in its own order, and the sweep's own array.
  [[nodiscard]] Round stage(const Station& global, const Station& own, bool loads) const {
    const Walk steps = walk_runs(frame_.resized(product(sweep_.radices)), global, true);
    Round round = loads ? connect(global, own, steps) : connect(own, global, steps);
    Access& local = loads ? round.target : round.source;
    local.along = frame_.within_tile(frame_.index({}), steps);
    for (std::size_t d = 0; d < sweep_.radices.size(); ++d) {
      append(local.positions, {Counter::position, global.port->digits[d], sweep_.radices[d],
                               own.offset[frame_.digit(d)]});
    }
    return round;
  }

 private:
  /// `home` is the array that the sweep began with.
  [[nodiscard]] Round compute(const Turn& turn, const Station& from, const Station& to,
                              const Station& home) const {
    const Walk steps = walk(turn, !from.is_global() && to.port != nullptr ? to : from);
    Round round = connect(from, to, steps);
    for (const Action& action : turn.actions) {
      Step& step = round.steps.emplace_back(
          Step{action.operation, frame_.overall(frame_.index(action.index), steps)});
      if (std::holds_alternative<Rader>(action.operation)) {
        step.aside = access_of(frame_, home, steps, style_.cpu);
      }
    }
    return round;
  }

  [[nodiscard]] Walk walk_runs(const Frame& frame, const Station& leader, bool whole) const {
    const Sizes order = frame.coordinates(leader.order, whole);
    const std::size_t inner = order.empty() ? frame.swept() : order.front();
    const std::size_t parts = leader.prototype.parts;
    const bool in_a_row = !order.empty() && leader.is_global() && leader.offset[inner] == parts;
    const std::size_t run =
        in_a_row ? staged_run(frame.sizes()[inner], parts, frame.tile().lanes, style_) : 1;
    return frame.walk(leader.order, whole, inner, run);
  }

  [[nodiscard]] Walk walk(const Turn& turn, const Station& leader) const {
    if (turn.hold == Hold::pair) return frame_.walk_pairs(leader.order, style_.cpu);
    if (turn.hold == Hold::run) return walk_runs(frame_, leader, false);
    const bool is_free = !turn.order.empty() && leader.port == nullptr;
    return frame_.walk(is_free ? frame_.strides(source_side, turn.order) : leader.order, false,
                       frame_.digit(turn.digit), sweep_.radices[turn.digit]);
  }

  [[nodiscard]] Round connect(const Station& from, const Station& to, const Walk& steps) const {
    Round round{.radix = steps.values.size,
                .source = access_of(frame_, from, steps, style_.cpu),
                .steps = {},
                .target = access_of(frame_, to, steps, style_.cpu)};
    for (const Slice& slice : steps.butterflies) round.butterflies *= slice.size;
    return round;
  }

  const Sweep& sweep_;
  const Style& style_;
  Frame frame_;
};

/// Along a viewed axis a tile finds its own place, through the view.
std::vector<GridDimension> grid_of(const Tile& tile, const Sweep& first, const Sweep& last) {
  std::vector<GridDimension> grid;
  for (const std::size_t d : grid_dimensions(tile)) {
    const Dimension& dimension = tile.dimensions[d];
    const auto stride = [&](const Sweep& sweep, const Port& port, Side side) {
      const bool viewed =
          dimension.piece && dimension.axis == sweep.axis && port.is_viewed(*dimension.piece);
      return viewed ? 0 : dimension.*side * dimension.extent;
    };
    grid.push_back({dimension.length, dimension.extent, stride(first, first.source, source_side),
                    stride(last, last.target, target_side)});
  }
  if (grid.empty()) grid.emplace_back();
  return grid;
}

/// A leg, and how it reaches global memory.
struct Staged {
  Leg leg;
  bool loads_own = false;  ///< A round of its own fills the first sweep's own array.
  bool stores_own = false;
  bool transposes = false;
};

/// The sweep that copies between global memory and the array at `port`.
Sweep staging_copy(const Sweep& sweep, Port& port, Port Sweep::*local_side) {
  Sweep copy = copy_at(sweep, port);
  // The rounds would stride through the banks in fours, where the copy can read them in two rows.
  if (port.view.kind == View::evens_then_odds && !port.view.reversed) {
    (copy.*local_side).view = {View::interleaved, port.view.length, port.view.extent};
    port.view = {};
  }
  return copy;
}

/// A direct port is staged through its sweep's own array. Any other gets a sweep that copies.
Staged add_staging(const Leg& leg, const Tile& tile, const Array& source, const Array& target,
                   const Style& style) {
  const Sweep& first = leg.front();
  const Sweep& last = leg.back();
  const SweepRounds opening(tile, leg, first, style);
  const SweepRounds closing(tile, leg, last, style);
  const bool in = opening.wants_staging(
      global_station(opening.frame(), source, first.source, source_side), true);
  const bool out = closing.wants_staging(
      global_station(closing.frame(), target, last.target, target_side), false);

  Staged staged{leg, in && is_direct(first, first.source), out && is_direct(last, last.target),
                out};
  Leg& sweeps = staged.leg;
  if (out && !staged.stores_own)
    sweeps.push_back(staging_copy(last, sweeps.back().target, &Sweep::source));
  if (in && !staged.loads_own) {
    sweeps.insert(sweeps.begin(), staging_copy(first, sweeps.front().source, &Sweep::target));
  }
  return staged;
}

}  // namespace

Pass list_rounds(const Leg& unstaged, const Tile& tile, const Array& source, const Array& target,
                 const Style& style, std::vector<LocalArray>& local_arrays) {
  const Staged staged = add_staging(unstaged, tile, source, target, style);
  const Leg& leg = staged.leg;
  Pass pass{.scalar = style.value.scalar,
            .cpu = style.cpu,
            .lanes = tile.lanes,
            .grid = grid_of(tile, leg.front(), leg.back()),
            .rounds = {}};
  LocalArrays arrays(pass.scalar, local_arrays);
  Station to;
  for (const Sweep& sweep : leg) {
    const SweepRounds rounds(tile, leg, sweep, style);
    const bool is_first = &sweep == &leg.front();
    const bool is_last = &sweep == &leg.back();
    const bool stages_in = is_first && staged.loads_own;
    const bool stages_out = is_last && staged.stores_own;
    const Station from = is_first
                             ? global_station(rounds.frame(), source, sweep.source, source_side)
                             : natural_station(rounds.frame(), to, sweep.source);
    const bool exchanges = stages_in || stages_out || sweep.turns.size() > 1;
    const Station own = exchanges ? rounds.own_array(arrays, from) : Station{};
    to = is_last ? global_station(rounds.frame(), target, sweep.target, target_side)
                 : rounds.hand_over(arrays, from);

    if (stages_in) pass.rounds.push_back(rounds.stage(from, own, true));
    rounds.add_turns(pass.rounds, stages_in ? own : from, own, stages_out ? own : to);
    if (stages_out) pass.rounds.push_back(rounds.stage(to, own, false));
  }
  for (Round& round : pass.rounds)
    round.overwrites = arrays.share_a_place(round.source, round.target);
  arrays.settle(pass);
  deal(pass, tile.has_columns(), style);
  if (staged.transposes) pass.write_back = WriteBack::transposed;
  return pass;
}

}  // namespace papilio::detail
