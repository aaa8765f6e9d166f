#include "plan/banks.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

namespace papilio::detail {
namespace {

constexpr std::size_t most_banks = 32;

/// Elements that are used together, and take turns if they share a bank. On a GPU those are what
/// neighbouring work-items touch. On a CPU they are a butterfly's values, and a bank is a set of
/// the cache.
struct Crowds {
  std::size_t banks = 1;
  std::vector<Sizes> elements;
};

std::size_t element_at(const Access& access, Counter counter, std::size_t count) {
  const std::size_t position = evaluate(access.along, counter, count);
  return (evaluate(access.offset, counter, count) +
          evaluate(access.positions, Counter::position, position) +
          evaluate(access.positions, Counter::view, position)) /
         access.parts;
}

void add_crowds(Crowds& crowds, const Pass& pass, const Round& round, const Access& access) {
  const std::size_t bytes = access.element_bytes() * pass.lanes / pass.planes(access);
  crowds.banks = std::clamp<std::size_t>((pass.cpu ? 1024 : 128) / bytes, 1, most_banks);
  const std::size_t items = std::min(pass.group_size, round.butterflies / round.block);
  for (std::size_t i = 0; i < std::min<std::size_t>(pass.cpu ? round.radix : items, 128); ++i) {
    if (i % crowds.banks == 0) crowds.elements.emplace_back();
    crowds.elements.back().push_back(pass.cpu
                                         ? element_at(access, Counter::value, i)
                                         : element_at(access, Counter::butterfly, i * round.block));
  }
}

std::map<std::size_t, Crowds> crowds_by_array(const Pass& pass) {
  std::map<std::size_t, Crowds> crowds;
  for (const Round& round : pass.rounds) {
    for (const Access* access : round.accesses()) {
      // Neither a listed order nor an access that is wider than the elements fits this model.
      if (!access->is_local() || access->view.kind == View::listed ||
          access->parts > access->alignment)
        continue;
      add_crowds(crowds[access->array], pass, round, *access);
    }
  }
  return crowds;
}

template <typename Members, typename Element>
std::size_t extra_turns(const Members& members, std::size_t banks, Element element) {
  std::array<std::uint8_t, most_banks> hits{};
  std::size_t most = 1;
  for (const auto& member : members) {
    most = std::max<std::size_t>(most, ++hits[element(member) & (banks - 1)]);
  }
  return most - 1;
}

/// Only a stride's remainder by the number of banks matters, so that is what the search chooses.
class PaddingSearch {
 public:
  PaddingSearch(const LocalArray& dense, const Crowds& crowds, std::size_t budget)
      : sizes_(dense.sizes), banks_(crowds.banks), budget_(budget) {
    for (const Sizes& crowd : crowds.elements) {
      Crowd steps;
      for (const std::size_t element : crowd) {
        Sizes& step = steps.emplace_back();
        for (std::size_t level = 0; level < sizes_.size(); ++level) {
          const auto at = [&](std::size_t e) { return e / dense.strides[level] % sizes_[level]; };
          step.push_back(at(element) - at(crowd.front()));
        }
      }
      ++crowds_[steps];
    }
  }

  /// Often no one stride helps by itself, so it changes two at a time, for as long as that helps.
  LocalArray run() {
    Remainders best(sizes_.size());
    for (bool improved = true; improved && score(best).first > 0;) {
      improved = false;
      for (std::size_t low = 1; low < sizes_.size(); ++low) {
        for (std::size_t high = low; high < std::min(low + 3, sizes_.size()); ++high) {
          improved = improve(best, low, high) || improved;
        }
      }
    }
    return lay_out(best);
  }

 private:
  using Crowd = std::vector<Sizes>;
  using Remainders = std::vector<std::optional<std::size_t>>;  // None means no padding.

  bool improve(Remainders& best, std::size_t low, std::size_t high) const {
    const auto before = score(best);
    auto least = before;
    Remainders trial = best;
    for (std::size_t both = 0; both < (low == high ? banks_ : banks_ * banks_); ++both) {
      trial[high] = both / banks_;
      trial[low] = both % banks_;
      if (const auto found = score(trial); found < least) {
        least = found;
        best = trial;
      }
    }
    return least < before;
  }

  [[nodiscard]] LocalArray lay_out(const Remainders& remainders) const {
    LocalArray array{sizes_, Sizes(sizes_.size())};
    std::size_t stride = 1;
    for (std::size_t level = 0; level < sizes_.size(); ++level) {
      stride += (remainders[level].value_or(stride) - stride) & (banks_ - 1);
      array.strides[level] = stride;
      stride *= sizes_[level];
    }
    return array;
  }

  /// Conflicts, and then size.
  [[nodiscard]] std::pair<std::size_t, std::size_t> score(const Remainders& remainders) const {
    const LocalArray array = lay_out(remainders);
    if (array.elements() > budget_) return {SIZE_MAX, array.elements()};
    const auto element = [&](const Sizes& step) {
      return std::inner_product(step.begin(), step.end(), array.strides.begin(), std::size_t{0});
    };
    std::size_t conflicts = 0;
    for (const auto& [crowd, count] : crowds_) {
      conflicts += count * extra_turns(crowd, banks_, element);
    }
    return {conflicts, array.elements()};
  }

  Sizes sizes_;
  std::size_t banks_;
  std::size_t budget_;
  std::map<Crowd, std::size_t> crowds_;  ///< Each shape of crowd, and how often it occurs.
};

}  // namespace

std::size_t bank_conflicts(const Pass& pass) {
  std::size_t conflicts = 0;
  for (const auto& [array, crowds] : crowds_by_array(pass)) {
    for (const Sizes& crowd : crowds.elements) {
      conflicts += extra_turns(crowd, crowds.banks, std::identity{});
    }
  }
  return conflicts;
}

void pad(std::vector<LocalArray>& arrays, const Pass& pass, std::size_t local_bytes) {
  // Padding takes room from other work-groups, so a third more is the most that is worth it.
  const std::size_t allowed = std::min(local_bytes, pass.local_bytes * 4 / 3 + 256);
  for (const auto& [number, crowds] : crowds_by_array(pass)) {
    const std::size_t dense = arrays[number].elements();
    // Sizes are rounded up to whole complex values, which must not tip the total over.
    const std::size_t budget = std::max(dense, dense * allowed / pass.local_bytes / 2 * 2);
    arrays[number] = PaddingSearch(arrays[number], crowds, budget).run();
  }
}

}  // namespace papilio::detail
