#include "plan/cooley_tukey.hpp"

namespace papilio::detail {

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

  // The digits that are already transformed make up a frequency, which picks the twiddles.
  Form frequency{.pieces = frequencies};
  frequency.pieces.resize(piece);
  std::size_t done = frequencies[piece];
  for (std::size_t digit = 0; digit < radices.size(); ++digit) {
    Turn& turn = sweep.turns.emplace_back(Turn{digit});
    if (done > 1) turn.actions.push_back({Twiddle{done * radices[digit]}, frequency});
    if (radices[digit] > 1) turn.actions.push_back({Dft{}});
    frequency.digits.push_back(done);
    done *= radices[digit];
  }
  return sweep;
}

}  // namespace papilio::detail
