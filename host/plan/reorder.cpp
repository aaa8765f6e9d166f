#include "plan/reorder.hpp"

#include <algorithm>

namespace papilio::detail {
namespace {

/// Reverses `axis` in the arrays before leg `i` or after it, if that leg would have.
void hand_over(std::vector<Leg>& legs, std::vector<Array>& results, std::size_t i,
               std::size_t axis) {
  const Port source = first_along(legs[i], axis)->source;
  const Sweep last = *last_along(legs[i], axis);
  const Sizes rising = rising_weights(last.pieces);
  const Sizes falling = falling_weights(last.pieces);
  const bool before = source.pieces == falling && last.target.pieces == rising;
  const bool after = source.pieces == rising && last.target.pieces == falling;
  const bool is_plain = source.complex && last.target.complex && !source.view && !last.target.view;
  if (before == after || !is_plain) return;

  for (Sweep& sweep : legs[i]) {
    if (sweep.axis == axis) sweep.source.pieces = sweep.target.pieces = rising;
  }
  for (std::size_t r = before ? 0 : i; r < (before ? i : results.size() - 1); ++r) {
    if (after && !results[r].type.complex) break;  // That leg moves the data too.
    results[r].reversed[axis] = last.pieces;
  }
}

}  // namespace

void reorder_at_the_ends(std::vector<Leg>& legs, std::vector<Array>& results) {
  for (std::size_t i = 1; i + 1 < legs.size(); ++i) {
    for (const Sweep& sweep : legs[i]) hand_over(legs, results, i, sweep.axis);
  }
}

}  // namespace papilio::detail
