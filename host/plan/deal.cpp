#include "plan/deal.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "plan/arithmetic.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t warp = 32;

/// The digit that steps first when `counter` does.
Digit fastest(const Access& access, Counter counter) {
  const auto digit = std::ranges::find_if(access.offset, [&](const Digit& each) {
    return each.counter == counter && each.below == 1 && each.bend == Bend::none;
  });
  return digit == access.offset.end() ? Digit{counter} : *digit;
}

/// How many elements in a row of memory `counter` runs through.
std::size_t neighbours(const Access& access, Counter counter) {
  const Digit digit = fastest(access, counter);
  return digit.stride == access.parts ? digit.size : 1;
}

std::size_t element_bytes(const Access& access) {
  return ElementType{access.scalar}.bytes() * access.parts;
}

std::size_t elements_per_vector(const Access& access, std::size_t lanes, const Style& style) {
  const std::size_t elements =
      style.cpu && lanes > 1 ? lanes / access.parts : gpu_vector_bytes / element_bytes(access);
  return std::max<std::size_t>(elements, 1);
}

/// The longest run along `counter`, of at most `available` elements, that is aligned if the tile
/// is.
std::size_t longest_run(const Access& access, Counter counter, std::size_t available,
                        std::size_t lanes, const Style& style) {
  std::size_t run = std::gcd(std::gcd(neighbours(access, counter), available),
                             elements_per_vector(access, lanes, style));
  for (const Layout* layout : {&access.offset, &access.positions}) {
    for (const Digit& digit : *layout) {
      if (style.cpu || (digit.counter == counter && digit.below == 1)) continue;
      run = std::gcd(run, digit.stride / access.parts);
    }
  }
  // The elements of a run must be inside their bounds from the first on, so no view may part them.
  if (evaluate(access.along, counter, 1) != 0) return 1;
  return run;
}

void vectorise(Round& round, Access& access, std::size_t lanes, bool across_butterflies,
               const Style& style) {
  access.run = longest_run(access, Counter::value, round.radix, lanes, style);
  if (access.run > 1 || !across_butterflies) return;
  access.run = longest_run(access, Counter::butterfly, round.local_butterflies, lanes, style);
  if (access.run == 1) return;
  access.run_step = round.radix;
  round.block = std::max(round.block, access.run);
}

/// The fewest work-items that hold every round without outgrowing their registers.
std::size_t group_size(const Pass& pass, std::size_t values, const Style& style) {
  if (style.cpu) return 1;
  for (const Round& round : pass.rounds) values = std::max(values, round.radix);
  std::size_t items = 1;
  for (const Round& round : pass.rounds) {
    // Copies and pairs need few registers beyond their values.
    const std::size_t held = round.radix <= 2 ? values + values / 4 : values;
    items = std::max(items, ceil_div(round.butterflies, held / round.radix));
  }
  return std::min(items > warp ? round_up(items, warp) : items, style.limits.max_group_size);
}

}  // namespace

bool moves_in_blocks(const Access& access, std::size_t lanes) {
  const std::size_t width = access.run * access.parts;
  if (evaluate(access.along, Counter::lane, 1) != 0) return false;
  return lanes > 1 && (width % lanes == 0 || fastest(access, Counter::lane).stride == width);
}

bool scatters(const Access& access, std::size_t radix, std::size_t lanes, bool loads,
              const Style& style) {
  if (style.cpu) {
    Access vectorised = access;
    vectorised.run = longest_run(access, Counter::value, radix, lanes, style);
    const bool has_neighbours =
        neighbours(access, Counter::value) * neighbours(access, Counter::butterfly) > 1;
    return lanes > 1 && has_neighbours && !moves_in_blocks(vectorised, lanes);
  }
  // The cache joins a work-item's loads from one line, but every store goes out by itself.
  const std::size_t across_items = neighbours(access, Counter::butterfly);
  const bool values_follow = fastest(access, Counter::value).stride == across_items * access.parts;
  const std::size_t butterfly_bytes = across_items * radix * element_bytes(access);
  const bool vectorises = longest_run(access, Counter::value, radix, lanes, style) > 1;
  const std::size_t tolerated = loads && vectorises ? 4 * gpu_vector_bytes : gpu_vector_bytes;
  return values_follow && across_items * element_bytes(access) < 64 && butterfly_bytes > tolerated;
}

bool scatters_in_rows(const Access& access, std::size_t length, std::size_t lanes, bool loads,
                      const Style& style) {
  if (style.cpu) return lanes > 1;
  const View::Kind kind = access.view.kind;
  const bool skips = kind == View::evens_then_odds || kind == View::evens_with_odds;
  return length * element_bytes(access) <= 256 || (skips && !loads);
}

std::size_t staged_run(std::size_t length, std::size_t parts, std::size_t lanes,
                       const Style& style) {
  return style.cpu ? std::clamp<std::size_t>(lanes / parts, 1, std::bit_floor(length)) : 1;
}

void deal(Pass& pass, bool has_columns, const Style& style) {
  // Columns come in short runs far apart, and need more of them in flight to keep memory busy.
  // A tile that has a compute unit to itself needs all the work-items that it can get instead.
  const bool joins = !style.cpu && (has_columns || element_bytes(pass.source()) < 8);
  const bool doubles = joins && has_columns && style.value.bytes() * pass.lanes <= 8 &&
                       2 * pass.local_bytes <= style.limits.local_bytes;
  pass.group_size = group_size(pass, style.values_per_item * (doubles ? 2 : 1), style);
  for (Round& round : pass.rounds) {
    round.local_butterflies = ceil_div(round.butterflies, pass.group_size);
  }

  Round& first = pass.rounds.front();
  Round& last = pass.rounds.back();
  vectorise(first, first.source, pass.lanes, joins, style);
  const WriteBack wanted = style.write_back.value_or(WriteBack::vectorised);
  if (wanted == WriteBack::vectorised || wanted == WriteBack::transposed) {
    const bool asked = style.write_back == WriteBack::vectorised;
    vectorise(last, last.target, pass.lanes, asked || joins, style);
  }
  const bool vectors =
      last.target.run > 1 || (style.cpu && moves_in_blocks(last.target, pass.lanes));
  const WriteBack plain = style.cpu ? WriteBack::direct : WriteBack::striped;
  pass.write_back = wanted != WriteBack::vectorised ? wanted : vectors ? wanted : plain;
  if (pass.write_back == WriteBack::transposed) pass.write_back = plain;

  for (Round& round : pass.rounds) round.held = style.cpu ? round.block : round.local_butterflies;
  if (pass.write_back == WriteBack::direct && !style.cpu) last.block = last.local_butterflies;
}

}  // namespace papilio::detail
