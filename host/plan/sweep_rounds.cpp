#include "plan/sweep_rounds.hpp"

#include <algorithm>
#include <bit>

#include "plan/runs.hpp"

namespace papilio::detail {
namespace {

/// Makes one step of the round's last and of `action`, if they are a twiddle and a DFT that can.
bool absorbs_twiddle(Round& round, const Action& action) {
  if (round.steps.empty() || !std::has_single_bit(round.radix)) return false;
  Operation& last = round.steps.back().operation;
  const auto* twiddle = std::get_if<Twiddle>(&last);
  if (twiddle == nullptr || !std::holds_alternative<Dft>(action.operation)) return false;
  last = Dft{*twiddle};
  return true;
}

}  // namespace

bool SweepRounds::wants_staging(const Station& global, const Turn& turn, bool loads) const {
  const Port& port = *global.port;
  Tile staged = frame_.tile();
  if (!is_direct(sweep_, port)) staged.exchange = std::max(staged.exchange, Exchange::reshaped);
  const bool is_bent = port.view && !is_direct(sweep_, port);
  if (!staged.fits(style_) || (is_bent && reaches_beyond_tile(sweep_, port))) return false;
  if (!loads && style_.write_back) return style_.write_back == WriteBack::transposed;
  if (turn.hold == Hold::run && !port.view && !port.paired) return false;
  const Walk direct = walk(turn, global, global);
  const Access access = access_of(frame_, global, direct, style_.cpu);
  const bool in_rows = global.offset[frame_.swept()] == global.prototype.parts;
  if (in_rows && (is_bent || turn.hold == Hold::pair)) {
    return scatters_in_rows(access, port.stored(), frame_.tile().lanes, loads, style_);
  }
  return scatters(access, direct.values.size, frame_.tile().lanes, loads, style_);
}

Station SweepRounds::own_array(LocalArrays& arrays, const Linear& order) const {
  using Spares = LocalArrays::Spares;
  Spares spares = style_.cpu || sweep_.returns ? Spares::last : Spares::none;
  if (style_.walks) spares = Spares::all;
  Station own =
      arrays.lay_out(frame_, frame_.coordinates(order, false), style_.value.complex, spares);
  own.order = order;
  return own;
}

Station SweepRounds::hand_over(LocalArrays& arrays, const Station& from) const {
  const Port& port = sweep_.target;
  if (sweep_.returns) {
    arrays.return_to(from);
    return natural_station(frame_, from, port);
  }
  const Frame after = frame_.resized(port.stored());
  const Station laid_out =
      arrays.lay_out(after, after.coordinates(from.order, true), port.complex,
                     style_.cpu ? LocalArrays::Spares::last : LocalArrays::Spares::none);
  return natural_station(frame_, laid_out, port);
}

void SweepRounds::add_turns(std::vector<Round>& rounds, const Station& from, const Station& own,
                            const Station& to) const {
  for (const Turn& turn : sweep_.turns) {
    const Station& source = &turn == &sweep_.turns.front() ? from : own;
    const Station& target = &turn == &sweep_.turns.back() ? to : own;
    const Walk steps = walk(turn, source, target);
    Round& round = rounds.emplace_back(connect(source, target, steps));
    for (const Action& action : turn.actions) {
      if (absorbs_twiddle(round, action)) continue;
      Step& added = round.steps.emplace_back(step(action, steps));
      if (std::holds_alternative<Rader>(action.operation)) {
        added.aside = access_of(frame_, from, steps, style_.cpu);
      } else if (const auto* filtering = std::get_if<Filtering>(&action.operation)) {
        const Port bins = plain_port(true, sweep_.pieces, sweep_.piece, filtering->digits, {});
        added.aside =
            access_of(frame_, global_station(frame_, *filtering->spectrum, bins, Side::gradient),
                      steps, style_.cpu);
      }
    }
  }
}

Round SweepRounds::stage(const Station& global, const Station& own, bool loads) const {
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

Walk SweepRounds::walk(const Turn& turn, const Station& from, const Station& to) const {
  const Station& leader = !from.is_global() && to.port != nullptr ? to : from;
  if (turn.hold == Hold::pair) return frame_.walk_pairs(leader.order, style_.cpu);
  if (turn.hold == Hold::run) return walk_runs(frame_, leader, false);
  const bool is_free = !turn.order.empty() && leader.port == nullptr;
  return frame_.walk(is_free ? frame_.strides(Side::source, turn.order) : leader.order, false,
                     frame_.digit(turn.digit), sweep_.radices[turn.digit]);
}

Round SweepRounds::connect(const Station& from, const Station& to, const Walk& steps) const {
  Round round{.radix = steps.values.size,
              .source = access_of(frame_, from, steps, style_.cpu),
              .steps = {},
              .target = access_of(frame_, to, steps, style_.cpu)};
  for (const Slice& slice : steps.butterflies) round.butterflies *= slice.size;
  return round;
}

Step SweepRounds::step(const Action& action, const Walk& steps) const {
  return {action.operation, frame_.overall(frame_.index(action.index), steps)};
}

Walk SweepRounds::walk_runs(const Frame& frame, const Station& leader, bool whole) const {
  const Sizes order = frame.coordinates(leader.order, whole);
  const std::size_t inner = order.empty() ? frame.swept() : order.front();
  const std::size_t parts = leader.prototype.parts;
  const bool in_a_row = !order.empty() && leader.is_global() && leader.offset[inner] == parts;
  const std::size_t run =
      in_a_row ? staged_run(frame.sizes()[inner], parts, frame.tile().lanes, style_) : 1;
  return frame.walk(leader.order, whole, inner, run);
}

Pass empty_pass(const Tile& tile, const std::vector<std::pair<std::size_t, const Port*>>& ports,
                const Style& style) {
  Pass pass{.scalar = style.value.scalar,
            .cpu = style.cpu,
            .ptx = style.limits.ptx,
            .lanes = tile.lanes,
            .grid = {},
            .rounds = {}};
  for (const std::size_t d : grid_dimensions(tile)) {
    const Dimension& dimension = tile.dimensions[d];
    GridDimension& along =
        pass.grid.emplace_back(GridDimension{dimension.length, dimension.extent});
    along.strides = dimension.strides;
    for (std::size_t& stride : along.strides.each) stride *= dimension.extent;
    for (std::size_t s = 0; s < ports.size(); ++s) {
      const auto [axis, port] = ports[s];
      if (!dimension.piece || dimension.axis != axis || !port->is_viewed(*dimension.piece))
        continue;
      // Along a viewed piece a tile finds its own place, through the view.
      along.strides[sides.at(s)] = 0;
    }
  }
  if (pass.grid.empty()) pass.grid.emplace_back();
  return pass;
}

}  // namespace papilio::detail
