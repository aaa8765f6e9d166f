#pragma once

#include <cstddef>
#include <vector>

namespace papilio::detail {

/// What a digit is cut from. kernels/layout.cl has a macro for each.
enum class Counter {
  butterfly,
  value,
  lane,
  position,
  tile,  ///< `below` numbers a dimension of the grid, and the digit is the tile's number along it.
  view,  ///< The whole of a position that a view has given.
  // The rest are functions of the inner layout.
  quotient,  ///< It is the counter.
  clamped,   ///< It, but at most size - 1.
  mirrored,  ///< It, or for the second value of a pair, size - 1 less it.
  wrapped,   ///< Likewise, but size less it, modulo size.
};

/// counter / below % size * stride.
struct Digit {
  Counter counter = Counter::butterfly;
  std::size_t below = 1;
  std::size_t size = 1;
  std::size_t stride = 0;
  std::vector<Digit> inner{};
};

/// A sum of digits.
using Layout = std::vector<Digit>;

/// Adds a digit, unless it is always zero. It extends the last one where it can.
void append(Layout& layout, const Digit& digit);

/// The sum with `counter` at `count` and every other counter at zero.
std::size_t evaluate(const Layout& layout, Counter counter, std::size_t count);

std::size_t largest(const Layout& layout);

}  // namespace papilio::detail
