#include "plan/sweep.hpp"

#include <algorithm>
#include <utility>

namespace papilio::detail {

void Sweep::begin_with(Action action) {
  std::vector<Action>& actions = turns.front().actions;
  actions.insert(actions.begin(), std::move(action));
}

void Sweep::end_with(Action action) { turns.back().actions.push_back(std::move(action)); }

Port plain_port(bool complex, const Sizes& pieces, std::size_t piece, Sizes digit_weights,
                Sizes piece_weights) {
  return {complex, product(pieces), std::move(digit_weights), pieces[piece],
          std::move(piece_weights)};
}

Form position(const Sweep& sweep, const Port& port) {
  Form form{port.digits, port.index_weights()};
  for (std::size_t& weight : form.digits) weight *= form.pieces[sweep.piece];
  return form;
}

const Sweep* first_along(const Leg& leg, std::size_t axis) {
  const auto found = std::ranges::find(leg, axis, &Sweep::axis);
  return found == leg.end() ? nullptr : &*found;
}

const Sweep* last_along(const Leg& leg, std::size_t axis) {
  const auto found = std::ranges::find(leg.rbegin(), leg.rend(), axis, &Sweep::axis);
  return found == leg.rend() ? nullptr : &*found;
}

std::size_t length_before(const Leg& leg, const Sweep& sweep, std::size_t axis) {
  std::size_t length = first_along(leg, axis)->source.stored();
  for (const Sweep* earlier = leg.data(); earlier != &sweep; ++earlier) {
    if (earlier->axis == axis) length = earlier->target.stored();
  }
  return length;
}

bool is_direct(const Sweep& sweep, const Port& port) {
  const bool lies_evenly = port.view ? !port.is_viewed(sweep.piece) : !port.paired;
  return lies_evenly && port.count == product(sweep.radices) &&
         sweep.turns.front().hold != Hold::pair;
}

bool reaches_beyond_tile(const Sweep& sweep, const Port& port) {
  for (std::size_t piece = 0; piece < sweep.pieces.size(); ++piece) {
    if (piece != sweep.piece && sweep.pieces[piece] > 1 && port.is_viewed(piece)) return true;
  }
  return false;
}

Sweep copy_at(const Sweep& sweep, const Port& port) {
  Port plain{port.complex,  port.extent, {1},
             port.stored(), port.pieces, port.view ? 0 : port.limit};
  plain.lead = port.view ? 0 : port.lead;
  return {sweep.axis, sweep.pieces,          sweep.piece, {port.stored()},
          plain,      {{.hold = Hold::run}}, plain};
}

Sweep transposed(Sweep sweep) {
  std::swap(sweep.source, sweep.target);
  std::ranges::reverse(sweep.turns);
  for (Turn& turn : sweep.turns) std::ranges::reverse(turn.actions);
  return sweep;
}

std::vector<Leg> transposed(std::vector<Leg> legs) {
  std::ranges::reverse(legs);
  for (Leg& leg : legs) {
    std::ranges::reverse(leg);
    for (Sweep& sweep : leg) sweep = transposed(sweep);
  }
  return legs;
}

}  // namespace papilio::detail
