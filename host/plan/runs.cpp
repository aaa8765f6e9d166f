#include "plan/runs.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace papilio::detail {
namespace {

/// The digit that steps first when `counter` does.
Digit fastest(const Access& access, Counter counter) {
  const auto digit = std::ranges::find_if(
      access.offset, [&](const Digit& each) { return each.counter == counter && each.below == 1; });
  return digit == access.offset.end() ? Digit{counter} : *digit;
}

/// How many elements in a row of memory `counter` runs through.
std::size_t neighbours(const Access& access, Counter counter) {
  const Digit digit = fastest(access, counter);
  return digit.stride == access.parts ? digit.size : 1;
}

/// The elements that divide all the steps within a tile, apart from the first along `counter`.
std::size_t common_step(const Access& access, Counter counter) {
  std::size_t common = access.imaginary_shift;
  for (const Layout* layout : {&access.offset, &access.positions}) {
    for (const Digit& digit : *layout) {
      if (digit.counter != counter || digit.below > 1)
        common = std::gcd(common, digit.stride / access.parts);
    }
  }
  return common;
}

std::size_t elements_per_vector(const Access& access, std::size_t lanes, const Style& style) {
  const std::size_t elements =
      style.cpu && lanes > 1 ? lanes / access.parts : gpu_vector_bytes / access.element_bytes();
  return std::max<std::size_t>(elements, 1);
}

}  // namespace

std::size_t longest_run(const Access& access, Counter counter, std::size_t available,
                        std::size_t lanes, const Style& style) {
  if (evaluate(access.along, counter, 1) != 0) return 1;  // A view parts the neighbours.
  const std::size_t run = std::gcd(std::gcd(neighbours(access, counter), available),
                                   elements_per_vector(access, lanes, style));
  // On a GPU every other step within the tile must keep the vector aligned.
  return style.cpu ? run : std::gcd(run, common_step(access, counter));
}

bool folds_lanes(const Access& access) {
  return access.view.folds() && access.run == 1 && evaluate(access.along, Counter::lane, 1) == 1 &&
         evaluate(access.offset, Counter::lane, 1) == 0 &&
         evaluate(access.positions, Counter::view, 1) == access.parts;
}

bool moves_in_blocks(const Access& access, std::size_t lanes, bool cpu) {
  const std::size_t width = access.run * access.parts;
  const bool lanes_follow = evaluate(access.along, Counter::lane, 1) == 0 &&
                            fastest(access, Counter::lane).stride == width;
  if (cpu) return lanes > 1 && (width % lanes == 0 || lanes_follow || folds_lanes(access));
  const std::size_t vector = std::min(lanes, gpu_vector_bytes / ElementType{access.scalar}.bytes());
  return lanes_follow && common_step(access, Counter::lane) * access.parts % vector == 0;
}

void stream_stores(Pass& pass, std::size_t bytes, const Style& style) {
  const std::size_t cache_bytes = style.limits.cpu_cache_bytes;
  if (!style.cpu || cache_bytes == 0 || 2 * bytes < cache_bytes) return;
  Access& access = pass.rounds.back().target;
  const std::size_t line = cache_line_bytes / ElementType{access.scalar}.bytes();
  const auto keeps_to_lines = [&](const Digit& digit) {
    const bool fills = (digit.counter == Counter::value || digit.counter == Counter::lane) &&
                       digit.stride == access.parts;
    return digit.stride * (fills ? digit.size : 1) % line == 0;
  };
  const auto steps_by_lines = [&](const GridDimension& along) {
    return along.strides[Side::target] % line == 0;
  };
  access.streams = !access.view && access.imaginary_shift % line == 0 &&
                   moves_in_blocks(access, pass.lanes, true) &&
                   std::ranges::all_of(access.offset, keeps_to_lines) &&
                   std::ranges::all_of(pass.grid, steps_by_lines);
}

bool scatters(const Access& access, std::size_t radix, std::size_t lanes, bool loads,
              const Style& style) {
  if (style.cpu) {
    Access vectorised = access;
    vectorised.run = longest_run(access, Counter::value, radix, lanes, style);
    const bool has_neighbours =
        neighbours(access, Counter::value) * neighbours(access, Counter::butterfly) > 1;
    return lanes > 1 && has_neighbours && !moves_in_blocks(vectorised, lanes, true);
  }
  // The cache joins a work-item's loads from one line, but every store goes out by itself.
  const std::size_t across_items = neighbours(access, Counter::butterfly);
  const bool values_follow = fastest(access, Counter::value).stride == across_items * access.parts;
  const std::size_t butterfly_bytes = across_items * radix * access.element_bytes();
  const bool vectorises = longest_run(access, Counter::value, radix, lanes, style) > 1;
  const std::size_t tolerated = loads && vectorises ? 4 * gpu_vector_bytes : gpu_vector_bytes;
  const std::size_t run_bytes = across_items * access.element_bytes();
  return values_follow && run_bytes < std::min<std::size_t>(64, 16 * access.element_bytes()) &&
         butterfly_bytes > tolerated;
}

bool scatters_in_rows(const Access& access, std::size_t length, std::size_t lanes, bool loads,
                      const Style& style) {
  if (style.cpu) return lanes > 1;
  const View::Kind kind = access.view.kind;
  const bool skips = kind == View::evens_then_odds || kind == View::evens_with_odds;
  return kind == View::listed || length * access.element_bytes() <= 256 || (skips && !loads);
}

std::size_t staged_run(std::size_t length, std::size_t parts, std::size_t lanes,
                       const Style& style) {
  return style.cpu ? std::clamp<std::size_t>(lanes / parts, 1, std::bit_floor(length)) : 1;
}

}  // namespace papilio::detail
