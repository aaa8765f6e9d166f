#include "plan/relay.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>

#include "plan/deal.hpp"

namespace papilio::detail {
namespace {

/// An array that some pass writes, by its memory and its start.
using Place = std::pair<Memory, std::size_t>;

Place place_of(const Access& access, Placement placement) {
  const bool is_output = access.memory == Memory::input && placement == Placement::in_place;
  return {is_output ? Memory::output : access.memory,
          access.memory == Memory::scratch ? access.start : 0};
}

std::size_t slab_stride(const Pass& pass, const Access& access) {
  return pass.grid.back().strides[access.side];
}

/// How many slabs of each pass make a baton: a part of the batch that every pass finds in the same
/// stretch of each array.
Sizes slabs_per_baton(const std::vector<Pass>& passes) {
  Sizes slabs{1};
  for (std::size_t p = 1; p < passes.size(); ++p) {
    const std::size_t written = slabs.back() * slab_stride(passes[p - 1], passes[p - 1].target());
    const std::size_t read = slab_stride(passes[p], passes[p].source());
    const std::size_t common = std::lcm(written, read);
    for (std::size_t& count : slabs) count *= common / written;
    slabs.push_back(common / read);
  }
  return slabs;
}

/// The scalars of a baton in each array that is written. Empty if two passes disagree, since a pass
/// might then overwrite what another baton still needs.
std::map<Place, std::size_t> baton_strides(const std::vector<Pass>& passes, const Sizes& slabs,
                                           Placement placement) {
  std::map<Place, std::size_t> strides;
  for (std::size_t p = 0; p < slabs.size(); ++p) {
    for (const Access* access : {&passes[p].source(), &passes[p].target()}) {
      const Place place = place_of(*access, placement);
      if (place.first == Memory::input) continue;
      const std::size_t stride = slabs[p] * slab_stride(passes[p], *access);
      if (strides.try_emplace(place, stride).first->second != stride) return {};
    }
  }
  return strides;
}

bool can_share_a_kernel(const std::vector<Pass>& passes) {
  const Pass& first = passes.front();
  const auto is_plain = [&](const Access& access) {
    return access.scalar == first.source().scalar && access.imaginary != Imaginary::own_plane;
  };
  return std::ranges::all_of(passes, [&](const Pass& pass) {
    return pass.in_slabs && pass.lanes == first.lanes && !pass.takes<Pairs>() &&
           is_plain(pass.source()) && is_plain(pass.target());
  });
}

/// A pass that holds its tile in registers needs all its work-items. Others can work in turns.
std::size_t common_group_size(const std::vector<Pass>& passes) {
  std::size_t needed = 0;
  std::size_t fewest = SIZE_MAX;
  for (const Pass& pass : passes) {
    if (pass.reshapes()) needed = std::max(needed, pass.group_size);
    if (pass.local_bytes > 0) fewest = std::min(fewest, pass.group_size);
  }
  return std::max(needed, fewest);
}

/// One kernel has one local array, one size of group and one register limit. Empty if no pass has a
/// local array to set them.
std::vector<Pass> evened_out(std::size_t count, Style style, const Lowering& lower) {
  std::vector<Pass> passes(count);
  Pass whole;
  const auto lower_all = [&] {
    whole = {};
    for (std::size_t p = 0; p < count; ++p) {
      passes[p] = lower(p, style);
      whole.local_bytes = std::max(whole.local_bytes, passes[p].local_bytes);
      whole.registers_needed = std::max(whole.registers_needed, passes[p].registers_needed);
    }
  };
  style.relay_bytes = 1;
  lower_all();
  if (whole.local_bytes == 0) return {};
  style.relay_bytes = whole.local_bytes;
  lower_all();
  style.group_size = common_group_size(passes);
  lower_all();
  whole.group_size = passes.front().group_size;
  limit_registers(whole, whole.registers_needed, style);
  for (Pass& pass : passes) pass.register_limit = whole.register_limit;
  return passes;
}

/// Gives each array in the scratch room for a ring of batons, after the counters. Returns the
/// bytes.
std::size_t lay_out_rings(std::vector<Pass>& passes, Relay& relay,
                          const std::map<Place, std::size_t>& strides) {
  const std::size_t scalar_bytes = ElementType{passes.front().source().scalar}.bytes();
  constexpr std::size_t line = 128;
  std::size_t bytes = round_up(relay.batons * sizeof(std::uint32_t), line);
  std::map<std::size_t, std::size_t> starts;
  for (const auto& [place, stride] : strides) {
    if (place.first != Memory::scratch) continue;
    starts[place.second] = bytes / scalar_bytes;
    relay.ring = passes.size() * relay.lag + 1;
    bytes += round_up(relay.ring * stride * scalar_bytes, line);
  }
  for (Pass& pass : passes) {
    Strides& along = relay.scratch_strides.emplace_back();
    for (Access* access : {&pass.rounds.front().source, &pass.rounds.back().target}) {
      if (access->memory != Memory::scratch) continue;
      along[access->side] = strides.at({Memory::scratch, access->start});
      access->start = starts.at(access->start);
    }
  }
  return bytes;
}

}  // namespace

void add_relay(Schedule& schedule, Placement placement, const Style& style, const Lowering& lower) {
  if (style.lag_bytes == 0 || schedule.passes.size() < 2 ||
      schedule.input.bytes() < 3 * style.lag_bytes)
    return;
  std::vector<Pass> passes = evened_out(schedule.passes.size(), style, lower);
  // With one group to a compute unit, nothing would run while it waits.
  const auto crowds = [&](const Pass& pass) {
    return 2 * pass.local_bytes > style.limits.local_bytes;
  };
  if (passes.empty() || !can_share_a_kernel(passes) || std::ranges::any_of(passes, crowds)) return;
  const Sizes slabs = slabs_per_baton(passes);
  const auto strides = baton_strides(passes, slabs, placement);
  if (strides.empty()) return;

  Relay relay{.batons = ceil_div(passes.front().grid.back().tiles(), slabs.front())};
  for (std::size_t p = 0; p < passes.size(); ++p)
    relay.tiles.push_back(passes[p].tiles() / passes[p].grid.back().tiles() * slabs[p]);
  const Access& between = passes.front().target();
  const std::size_t baton_bytes =
      strides.at(place_of(between, placement)) * ElementType{between.scalar}.bytes();
  relay.lag = (style.lag_bytes + baton_bytes / 4) / baton_bytes;
  if (relay.lag == 0 || relay.batons <= passes.size() * relay.lag + 1 ||
      relay.groups() > std::numeric_limits<std::int32_t>::max())
    return;

  schedule.scratch_bytes = lay_out_rings(passes, relay, strides);
  schedule.passes = std::move(passes);
  schedule.relay = relay;
}

}  // namespace papilio::detail
