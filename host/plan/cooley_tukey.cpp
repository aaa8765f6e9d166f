#include "plan/cooley_tukey.hpp"

#include <algorithm>
#include <map>

namespace papilio::detail {
namespace {

template <typename Kind>
bool is_a(const Action& action) {
  return std::holds_alternative<Kind>(action.operation);
}

/// Gives each DFT its twiddle. The `done` points of other pieces, which have these weights, and the
/// digits that are already transformed make up the frequency that picks it.
void set_twiddles(Sweep& sweep, const Sizes& pieces, std::size_t done) {
  Form frequency{Sizes(sweep.radices.size()), pieces};
  for (Turn& turn : sweep.turns) {
    const std::size_t radix = sweep.radices[turn.digit];
    std::erase_if(turn.actions, is_a<Twiddle>);
    if (done > 1 && radix > 1)
      turn.actions.insert(std::ranges::find_if(turn.actions, is_a<Dft>),
                          {Twiddle{done * radix}, frequency});
    frequency.digits[turn.digit] = done;
    done *= radix;
  }
}

}  // namespace

Sweep cooley_tukey(std::size_t axis, const Sizes& pieces, std::size_t piece, bool dear,
                   const Style& style) {
  const Sizes radices = style.radices(pieces[piece], dear);
  const Sizes frequencies = rising_weights(pieces);
  Sweep sweep{.axis = axis,
              .pieces = pieces,
              .piece = piece,
              .radices = radices,
              .source = plain_port(true, pieces, piece, falling_weights(radices),
                                   piece == 0 ? falling_weights(pieces) : frequencies),
              .target = plain_port(true, pieces, piece, rising_weights(radices), frequencies)};

  for (std::size_t digit = 0; digit < radices.size(); ++digit) {
    Turn& turn = sweep.turns.emplace_back(Turn{digit});
    if (radices[digit] > 1) turn.actions.push_back({Dft{}});
  }
  Sizes earlier = frequencies;
  earlier.resize(piece);
  set_twiddles(sweep, earlier, frequencies[piece]);
  return sweep;
}

void put_own_twiddles_first(Sweep& sweep) {
  if (sweep.turns.size() == sweep.radices.size() &&
      std::ranges::none_of(sweep.turns.back().actions, is_a<Twiddle>))
    set_twiddles(sweep, {}, 1);
}

void put_twiddles_first(std::vector<Leg>& legs) {
  struct Progress {
    Sizes weights;
    std::size_t done = 1;
  };
  std::map<std::size_t, Progress> by_axis;
  for (Leg& leg : legs) {
    for (Sweep& sweep : leg) {
      auto& [weights, done] = by_axis[sweep.axis];
      set_twiddles(sweep, weights, done);
      weights.resize(sweep.pieces.size());
      weights[sweep.piece] = done;
      done *= product(sweep.radices);
    }
  }
}

}  // namespace papilio::detail
