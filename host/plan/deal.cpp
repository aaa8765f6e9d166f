#include "plan/deal.hpp"

#include <algorithm>

#include "plan/arithmetic.hpp"
#include "plan/runs.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t warp = 32;
constexpr std::size_t most_registers = 255;
/// The registers that a work-item can give up for a second group without much loss.
constexpr std::size_t squeeze = 8;

void vectorise(Round& round, Access& access, std::size_t lanes, bool across_butterflies,
               const Style& style) {
  access.run = longest_run(access, Counter::value, round.radix, lanes, style);
  if (access.run > 1 || !across_butterflies) return;
  // Joined butterflies would stride through the banks that this view is there to spare.
  if (round.source.view.kind == View::interleaved || round.target.view.kind == View::interleaved) {
    return;
  }
  access.run = longest_run(access, Counter::butterfly, round.local_butterflies, lanes, style);
  if (access.run == 1) return;
  access.run_step = round.radix;
  round.block = round.joined = std::max(round.joined, access.run);
}

/// A transposed write-back has its round already, and stores from it like any other.
void choose_write_back(Pass& pass, bool joins, const Style& style) {
  Round& last = pass.rounds.back();
  if (style.write_back == WriteBack::direct || style.write_back == WriteBack::striped) {
    pass.write_back = *style.write_back;
    if (pass.write_back == WriteBack::direct) last.block = last.local_butterflies;
    return;
  }
  vectorise(last, last.target, pass.lanes, joins || style.write_back == WriteBack::vectorised,
            style);
  const bool vectors = last.target.run > 1 || moves_in_blocks(last.target, pass.lanes, style.cpu);
  pass.write_back = vectors     ? WriteBack::vectorised
                    : style.cpu ? WriteBack::direct
                                : WriteBack::striped;
}

std::size_t largest_radix(const Pass& pass) {
  return std::ranges::max_element(pass.rounds, {}, &Round::radix)->radix;
}

/// How many of a round's butterflies fit the registers that `values` values take.
std::size_t holdable(const Round& round, const Pass& pass, std::size_t values, const Style& style) {
  const auto is_real = [](const Access& access) {
    return access.parts == 1 && access.imaginary == Imaginary::absent;
  };
  const bool copies_reals = round.radix == 1 && is_real(round.source) && is_real(round.target);
  if (style.value.complex && copies_reals) values *= 2;
  // Pairs need few registers beyond their values. Nor should a radix that divides badly enlarge
  // a group that cannot work in turns.
  const bool divides_badly = pass.reshapes() && largest_radix(pass) % round.radix != 0;
  if (round.radix <= 2 || divides_badly) values += values / 4;
  return std::max<std::size_t>(values / round.radix, 1);
}

/// What a work-item needs to hold `values` values and compute on them.
std::size_t registers_for(std::size_t values, const Pass& pass, const Style& style) {
  const std::size_t held = values * pass.lanes * style.value.bytes() / sizeof(float);
  return held + held / 4 + 24;
}

/// What each work-item may have if `groups` groups share a compute unit. A quarter of the registers
/// serves a quarter of the warps.
std::size_t registers_each(std::size_t groups, std::size_t group_size, const Style& style) {
  const std::size_t warps = round_up(groups * ceil_div(group_size, warp), 4);
  return style.limits.registers / (warps * warp) / 8 * 8;
}

/// The fewest work-items that hold every round at once, if the device can run that many.
std::size_t group_size(const Pass& pass, std::size_t values, const Style& style) {
  std::size_t items = 1;
  for (const Round& round : pass.rounds) {
    const std::size_t wanted = ceil_div(round.butterflies, holdable(round, pass, values, style));
    // Half a spectrum has one bin to spare, which is not worth a warp.
    const bool barely_over = round.radix <= 8 && wanted % warp * 64 <= wanted;
    items = std::max(items, barely_over ? wanted - wanted % warp : wanted);
  }
  // A hook's loads wait behind the data's, so a few work-items with a second turn hold up the rest.
  const Round& first = pass.rounds.front();
  if (first.source.numbers && 2 * first.butterflies <= 3 * round_up(items, warp))
    items = std::max(items, first.butterflies);
  // Two groups that work in turns overlap better than one, unless they must hold all their values.
  const bool wants_two = 2 * pass.local_bytes <= style.limits.local_bytes && !pass.reshapes();
  const auto runs = [&](std::size_t size) {
    return size <= style.limits.max_group_size &&
           (style.limits.registers == 0 || size <= warp ||
            registers_each(wants_two ? 2 : 1, size, style) + (wants_two ? squeeze : 0) >=
                registers_for(largest_radix(pass), pass, style));
  };
  for (std::size_t turns = 1;; ++turns) {
    const std::size_t size = ceil_div(items, turns);
    if (size > warp && runs(round_up(size, warp))) return round_up(size, warp);
    if (size <= warp && runs(size)) return size;
  }
}

std::size_t resident_groups(const Pass& pass, std::size_t needed, const Style& style) {
  const std::size_t room = style.limits.local_bytes / (pass.local_bytes + 512);
  for (std::size_t groups = std::min<std::size_t>(room, 32); groups > 1; --groups) {
    const std::size_t limit = registers_each(groups, pass.group_size, style);
    if (limit + (groups == 2 ? squeeze : 0) >= needed) return groups;
  }
  return 1;
}

/// Decides how many butterflies each round has in registers at a time. Returns the registers that
/// a work-item then needs.
std::size_t hold_butterflies(Pass& pass, std::size_t values, const Style& style) {
  std::size_t most_held = 1;
  for (Round& round : pass.rounds) {
    const std::size_t fitting =
        style.cpu ? 1 : round_up(holdable(round, pass, values, style), round.joined);
    round.held =
        std::max(round.joined, round.overwrites ? round.local_butterflies
                                                : std::min(round.local_butterflies, fitting));
    most_held = std::max(most_held, std::min(values, round.held * round.radix));
  }
  // A dense matrix needs its inputs and its outputs at once.
  if (pass.takes<Outer>()) most_held = std::max(most_held, 3 * largest_radix(pass) / 2);
  // What a hook loads should be in flight together, beside the values.
  const auto& numbers = pass.source().numbers;
  const std::size_t for_hook = numbers && numbers->imaginary != Imaginary::absent ? 8 : 0;
  return registers_for(most_held, pass, style) + for_hook;
}

/// Has rows prefetched where the `groups` of a compute unit are too few to hide each other's waits.
void look_ahead(Pass& pass, std::size_t groups, const Style& style) {
  const Round& first = pass.rounds.front();
  const std::size_t element_bytes = first.source.element_bytes();
  const bool is_alone = groups <= (pass.lanes > 1 ? 2 : 1) && style.relay_bytes == 0;
  // Complex tiles gained 3% that way in some runs, and lost 25% in others.
  if (!is_alone || style.value.complex || first.source.memory != Memory::input ||
      element_bytes <= 2)
    return;
  // Further ahead, the cache would lose the tile.
  pass.ahead = style.limits.shared_cache_bytes / 16 /
               (first.butterflies * first.radix * pass.lanes * element_bytes);
}

}  // namespace

std::size_t limit_registers(Pass& pass, std::size_t needed, const Style& style) {
  const std::size_t groups = resident_groups(pass, needed, style);
  const std::size_t limit = registers_each(groups, pass.group_size, style);
  pass.registers_needed = needed;
  pass.register_limit = 0;
  // The compiler does not go beyond 168 unasked, even for a kernel that then spills.
  if (groups > 1 && limit < most_registers) pass.register_limit = limit;
  if (needed > 160) pass.register_limit = std::min(limit, most_registers);
  if (style.register_limit && style.limits.registers > 0)
    pass.register_limit =
        std::min(*style.register_limit, registers_each(1, pass.group_size, style));
  return groups;
}

void deal(Pass& pass, bool has_columns, const Style& style) {
  // Columns come in short runs far apart, and need more of them in flight to keep memory busy.
  // A tile that has a compute unit to itself needs all the work-items that it can get instead.
  const bool joins = !style.cpu && (has_columns || pass.source().element_bytes() < 8);
  const bool doubles = joins && has_columns && style.value.bytes() * pass.lanes <= 8 &&
                       2 * pass.local_bytes <= style.limits.local_bytes && !pass.reshapes();
  const std::size_t tile_values = pass.rounds.front().butterflies * pass.rounds.front().radix;
  const bool has_enough = tile_values > style.values_per_item * style.group_size.value_or(0);
  const std::size_t values =
      std::max(style.values_per_item * (doubles && has_enough ? 2 : 1), largest_radix(pass));
  pass.group_size = style.cpu ? 1 : style.group_size.value_or(group_size(pass, values, style));
  for (Round& round : pass.rounds) {
    round.local_butterflies = ceil_div(round.butterflies, pass.group_size);
  }

  Round& first = pass.rounds.front();
  vectorise(first, first.source, pass.lanes, joins, style);
  // A compiler that is short of registers would spread these many small loads over the round, or
  // put a hook's own ahead of them.
  first.loads_first = pass.group_size > warp &&
                      (first.source.view.kind == View::from_both_ends || first.source.numbers);
  choose_write_back(pass, joins, style);

  const std::size_t groups = limit_registers(pass, hold_butterflies(pass, values, style), style);
  if (!has_columns) look_ahead(pass, groups, style);
}

std::size_t deal_for_tour(Pass& pass, std::size_t stages, const Style& style) {
  const std::size_t values = style.values_per_item;
  const std::size_t items =
      ceil_div(pass.rounds.back().butterflies * pass.rounds.back().radix, values);
  pass.group_size = style.cpu ? 1 : items;
  for (Round& round : pass.rounds) {
    round.local_butterflies = ceil_div(round.butterflies, pass.group_size);
    round.held = style.cpu ? 1 : round.local_butterflies;
    for (Access* access :
         {&round.source, &round.target, round.activations ? &*round.activations : nullptr}) {
      if (access != nullptr && access->is_global())
        vectorise(round, *access, pass.lanes, false, style);
    }
  }
  if (style.limits.registers == 0) return 2;

  const std::size_t kept = stages * values * 4 * style.value.bytes() / sizeof(float);
  return limit_registers(pass, kept + registers_for(3 * values, pass, style), style);
}

}  // namespace papilio::detail
