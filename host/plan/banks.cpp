#include "plan/banks.hpp"

#include <algorithm>
#include <array>

namespace papilio::detail {
namespace {

constexpr std::size_t bank_row_bytes = 128;
constexpr std::size_t banks = 32;

std::size_t offset_of(const Access& access, Counter counter, std::size_t count) {
  return evaluate(access.offset, counter, count) +
         evaluate(access.positions, Counter::position, evaluate(access.along, counter, count));
}

/// On a GPU, work-items whose elements share a bank take turns.
std::size_t gpu_conflicts(const Pass& pass, const Round& round, const Access& access,
                          std::size_t element_bytes) {
  const std::size_t together = std::clamp<std::size_t>(bank_row_bytes / element_bytes, 1, banks);
  const std::size_t items =
      std::min({pass.group_size, round.butterflies / round.block, std::size_t{256}});
  std::size_t conflicts = 0;
  for (std::size_t first = 0; first < items; first += together) {
    std::array<std::size_t, banks> hits{};
    for (std::size_t item = first; item < std::min(items, first + together); ++item) {
      ++hits.at(offset_of(access, Counter::butterfly, item * round.block) / access.parts % together);
    }
    conflicts += std::ranges::max(hits) - 1;
  }
  return conflicts;
}

/// On a CPU, the values of a butterfly evict each other when many fall into one set of the cache.
std::size_t cpu_conflicts(const Round& round, const Access& access, std::size_t element_bytes) {
  constexpr std::size_t line_bytes = 64;
  constexpr std::size_t ways_to_spare = 2;
  std::array<std::size_t, 64> hits{};
  for (std::size_t value = 0; value < round.radix; ++value) {
    const std::size_t bytes = offset_of(access, Counter::value, value) / access.parts * element_bytes;
    ++hits.at(bytes / std::max(line_bytes, element_bytes) * ceil_div(element_bytes, line_bytes) %
              hits.size());
  }
  const std::size_t per_line = ceil_div(line_bytes, element_bytes);
  return (std::ranges::max(hits) - 1) / per_line / ways_to_spare;
}

}  // namespace

std::size_t bank_conflicts(const Pass& pass) {
  std::size_t conflicts = 0;
  for (const Round& round : pass.rounds) {
    for (const Access* access : {&round.source, &round.target}) {
      if (access->is_global()) continue;
      const std::size_t bytes = ElementType{pass.scalar}.bytes() * access->parts * pass.lanes;
      conflicts += pass.cpu ? cpu_conflicts(round, *access, bytes)
                            : gpu_conflicts(pass, round, *access, bytes);
    }
  }
  return conflicts;
}

Pass pad_local_memory(const Style& style, const std::function<Pass(Padding&)>& make) {
  Padding padding;
  Pass best = make(padding);
  std::size_t fewest = bank_conflicts(best);
  const std::size_t budget = std::min(style.limits.local_bytes, best.local_bytes * 4 / 3 + 512);
  const std::size_t choices = std::max<std::size_t>(
      bank_row_bytes / (style.value.bytes() * best.lanes), 2);

  // One stride at a time, from the largest, where padding costs least; and again while that helps.
  for (bool improved = true; improved && fewest > 0;) {
    improved = false;
    for (std::size_t level = padding.elements.size(); level-- > 0 && fewest > 0;) {
      for (std::size_t elements = 0; elements < choices && fewest > 0; ++elements) {
        Padding trial{padding.elements};
        trial.elements[level] = elements;
        Pass pass = make(trial);
        const std::size_t conflicts = bank_conflicts(pass);
        if (conflicts >= fewest || pass.local_bytes > budget) continue;
        best = std::move(pass);
        padding = trial;
        fewest = conflicts;
        improved = true;
      }
    }
  }
  return best;
}

}  // namespace papilio::detail
