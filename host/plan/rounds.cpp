#include "plan/rounds.hpp"

#include <algorithm>

#include "plan/deal.hpp"
#include "plan/sweep_rounds.hpp"

namespace papilio::detail {
namespace {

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
  const bool in =
      opening.wants_staging(global_station(opening.frame(), source, first.source, Side::source),
                            first.turns.front(), true);
  const bool out = closing.wants_staging(
      global_station(closing.frame(), target, last.target, Side::target), last.turns.back(), false);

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
  Pass pass = empty_pass(
      tile, {{leg.front().axis, &leg.front().source}, {leg.back().axis, &leg.back().target}},
      style);
  if (source.hooked || target.hooked) pass.hooks = style.hooks;
  LocalArrays arrays(pass.scalar, local_arrays);
  Station to;
  for (const Sweep& sweep : leg) {
    const SweepRounds rounds(tile, leg, sweep, style);
    const bool is_first = &sweep == &leg.front();
    const bool is_last = &sweep == &leg.back();
    const bool stages_in = is_first && staged.loads_own;
    const bool stages_out = is_last && staged.stores_own;
    const Station from = is_first
                             ? global_station(rounds.frame(), source, sweep.source, Side::source)
                             : natural_station(rounds.frame(), to, sweep.source);
    const bool exchanges = stages_in || stages_out || sweep.turns.size() > 1;
    const Station own = exchanges ? rounds.own_array(arrays, from.order) : Station{};
    to = is_last ? global_station(rounds.frame(), target, sweep.target, Side::target)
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
