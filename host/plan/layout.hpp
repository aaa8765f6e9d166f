#pragma once

#include <cstddef>
#include <vector>

namespace papilio::detail {

/// What a digit is cut from. kernels/layout.cl has a macro for each.
enum class Counter { butterfly, value, lane, position, tile, view };

/// What happens to a digit of the butterfly's number before it is given its stride.
enum class Bend {
  none,
  mirrored,  ///< The second value of a pair takes `last` less the digit.
  wrapped,   ///< Likewise, but `last` becomes 0.
  clamped,   ///< It counts in steps of `step`, up to `last`.
};

/// counter / below % size * stride. For Counter::tile, `below` numbers a dimension of the grid.
/// Counter::view is the whole of a position that a view has given.
struct Digit {
  Counter counter = Counter::butterfly;
  std::size_t below = 1;
  std::size_t size = 1;
  std::size_t stride = 0;
  Bend bend = Bend::none;
  std::size_t last = 0;
  std::size_t step = 1;
};

/// A sum of digits.
using Layout = std::vector<Digit>;

/// Adds a digit, unless it is always zero. It extends the last one where it can.
void append(Layout& layout, const Digit& digit);

/// The sum with `counter` at `count` and every other counter at zero.
std::size_t evaluate(const Layout& layout, Counter counter, std::size_t count);

std::size_t largest(const Layout& layout);

}  // namespace papilio::detail
