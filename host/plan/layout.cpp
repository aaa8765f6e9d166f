#include "plan/layout.hpp"

#include <algorithm>

namespace papilio::detail {
namespace {

bool follows_on(const Digit& low, const Digit& high) {
  return low.counter == high.counter && low.counter != Counter::tile && low.bend == Bend::none &&
         high.bend == Bend::none && low.below * low.size == high.below &&
         low.stride * low.size == high.stride;
}

}  // namespace

void append(Layout& layout, const Digit& digit) {
  if (digit.stride == 0 || (digit.size == 1 && digit.bend != Bend::mirrored)) return;
  if (!layout.empty() && follows_on(layout.back(), digit)) {
    layout.back().size *= digit.size;
  } else {
    layout.push_back(digit);
  }
}

std::size_t evaluate(const Layout& layout, Counter counter, std::size_t count) {
  std::size_t sum = 0;
  for (const Digit& digit : layout) {
    if (digit.counter != counter) continue;
    const std::size_t steps = count / digit.below % digit.size * digit.step;
    sum += (digit.bend == Bend::clamped ? std::min(steps, digit.last) : steps) * digit.stride;
  }
  return sum;
}

std::size_t largest(const Layout& layout) {
  std::size_t sum = 0;
  for (const Digit& digit : layout) {
    const std::size_t bent = digit.bend == Bend::wrapped ? digit.last - 1 : digit.last;
    sum += (digit.bend == Bend::none ? digit.size - 1 : bent) * digit.stride;
  }
  return sum;
}

}  // namespace papilio::detail
