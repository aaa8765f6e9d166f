#include "codegen/footprint.hpp"

#include <algorithm>

namespace papilio::detail {
namespace {

bool depends_on_tile(const Layout& layout) {
  return std::ranges::any_of(layout, [](const Digit& digit) {
    return digit.counter == Counter::tile || depends_on_tile(digit.inner);
  });
}

}  // namespace

Footprint footprint_of(const Access& access) {
  if (depends_on_tile(access.along)) return {};
  Layout digits = access.offset;
  digits.insert(digits.end(), access.positions.begin(), access.positions.end());
  if (access.imaginary_shift > 0) digits.push_back({.size = 2, .stride = access.imaginary_shift});
  std::ranges::sort(digits, {}, &Digit::stride);

  const std::size_t line = cache_line_bytes / ElementType{access.scalar}.bytes();
  std::size_t run = access.parts;
  auto digit = digits.begin();
  for (; digit != digits.end() && digit->stride < run + line; ++digit)
    run += (digit->size - 1) * digit->stride;

  Footprint footprint{.lines = ceil_div(run, line)};
  append(footprint.offsets, {Counter::position, 1, footprint.lines, line});
  for (; digit != digits.end(); footprint.lines *= digit++->size)
    append(footprint.offsets, {Counter::position, footprint.lines, digit->size, digit->stride});
  return footprint;
}

}  // namespace papilio::detail
