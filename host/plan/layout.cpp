#include "plan/layout.hpp"

namespace papilio::detail {

void append(Layout& layout, const Digit& digit) {
  if (digit.stride == 0 || digit.size == 1) return;
  if (!layout.empty() && digit.counter != Counter::tile) {
    Digit& last = layout.back();
    if (last.counter == digit.counter && last.below * last.size == digit.below &&
        last.stride * last.size == digit.stride) {
      last.size *= digit.size;
      return;
    }
  }
  layout.push_back(digit);
}

std::size_t evaluate(const Layout& layout, Counter counter, std::size_t count) {
  std::size_t sum = 0;
  for (const Digit& digit : layout) {
    if (digit.counter == counter) sum += count / digit.below % digit.size * digit.stride;
  }
  return sum;
}

std::size_t largest(const Layout& layout) {
  std::size_t sum = 0;
  for (const Digit& digit : layout) sum += (digit.size - 1) * digit.stride;
  return sum;
}

}  // namespace papilio::detail
