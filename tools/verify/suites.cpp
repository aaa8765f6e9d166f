#include "verify/suites.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "verify/listed.hpp"
#include "verify/sections.hpp"

namespace papilio::verify {
namespace {

Section parsed(const std::vector<Group>& groups) {
  Section section;
  for (const Group& group : groups) {
    std::ranges::transform(group, std::back_inserter(section.emplace_back()), read_case);
  }
  return section;
}

/// Leaves out what is too long, what the device has no type for, and what has been `seen`.
std::vector<Group> selected(const Section& section, std::size_t size, const DeviceLimits& limits,
                            std::set<std::string>& seen) {
  std::vector<Group> groups;
  for (const std::vector<Case>& cases : section) {
    Group group;
    for (const Case& work : cases) {
      if (work.length() > size || (work.scalar() == Scalar::f64 && !limits.fp64)) continue;
      if (const auto [text, is_new] = seen.insert(text_of(work)); is_new) group.push_back(*text);
    }
    if (!group.empty()) groups.push_back(group);
  }
  return groups;
}

}  // namespace

std::vector<Group> quick_suite(const DeviceLimits& limits) {
  std::set<std::string> seen;
  return selected(parsed(quick_cases()), SIZE_MAX, limits, seen);
}

std::vector<Group> sweep_suite(const Sweep& sweep, const DeviceLimits& limits) {
  checks::Dice dice(sweep.seed);
  std::vector<Section> sections = drawn_sections(dice, sweep.random, limits);
  sections.push_back(parsed(quick_cases()));
  sections.push_back(parsed(large_cases()));

  std::set<std::string> seen;
  std::multimap<double, Group> by_progress;  // Each section runs from 0 to 1.
  std::size_t dealt = 0;
  for (const Section& section : sections) {
    std::vector<Group> share;
    for (const Group& group : selected(section, sweep.size, limits, seen)) {
      // Each round starts at the next shard, so that none gets all the odd lengths.
      if ((dealt + dealt / sweep.shards) % sweep.shards == sweep.shard) share.push_back(group);
      ++dealt;
    }
    double done = 0;
    for (const std::size_t next : dice.permutation(share.size())) {
      by_progress.emplace(done++ / static_cast<double>(share.size()), share[next]);
    }
  }
  std::vector<Group> groups;
  for (auto& [progress, group] : by_progress) groups.push_back(std::move(group));
  return groups;
}

}  // namespace papilio::verify
