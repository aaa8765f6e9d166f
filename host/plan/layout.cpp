#include "plan/layout.hpp"

#include <algorithm>

namespace papilio::detail {
namespace {

bool follows_on(const Digit& low, const Digit& high) {
  return low.counter == high.counter && low.counter < Counter::tile &&
         low.below * low.size == high.below && low.stride * low.size == high.stride;
}

}  // namespace

void append(Layout& layout, const Digit& digit) {
  if (digit.stride == 0 || digit.size == 1) return;
  if (!layout.empty() && follows_on(layout.back(), digit)) {
    layout.back().size *= digit.size;
  } else {
    layout.push_back(digit);
  }
}

std::size_t evaluate(const Layout& layout, Counter counter, std::size_t count) {
  std::size_t sum = 0;
  for (const Digit& digit : layout) {
    const std::size_t inner = evaluate(digit.inner, counter, count);
    const std::size_t whole = digit.counter == counter ? count : inner;
    if (whole == 0) continue;
    const bool is_clamped = digit.counter == Counter::clamped;
    sum += (is_clamped ? std::min(whole, digit.size - 1) : whole / digit.below % digit.size) *
           digit.stride;
  }
  return sum;
}

std::size_t largest(const Layout& layout) {
  std::size_t sum = 0;
  for (const Digit& digit : layout) sum += (digit.size - 1) * digit.stride;
  return sum;
}

}  // namespace papilio::detail
