#include "tune/knobs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "plan/separable.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t kib = 1024;
constexpr std::size_t mib = kib * kib;

Sizes lengths_of(const auto& problem) {
  Sizes axes = checked_axes(problem.shape, problem.axes);
  std::ranges::sort(axes, std::greater{});
  for (std::size_t& axis : axes) axis = problem.shape[axis];
  return axes;
}
Sizes lengths_of(const Hadamard& problem) { return {problem.group.value_or(problem.size)}; }
Sizes lengths_of(const Butterfly& layer) {
  return {layer.width.value_or(std::bit_ceil(layer.in_size))};
}

/// Whole inner axes times a divisor of the next. Those nearest to an even split come first.
Sizes first_passes(const Sizes& lengths) {
  constexpr std::size_t least = 16;
  constexpr std::size_t most = 32768;
  constexpr std::size_t most_splits = 16;
  std::set<std::size_t> found;
  for (std::size_t inner = 1; const std::size_t length : lengths) {
    // A length with a large prime factor is padded, and powers of two divide what it becomes.
    for (const std::size_t piece :
         divisors(rough_part(length, 13) == 1 ? length : std::bit_ceil(length)))
      found.insert(inner * piece);
    found.insert(inner *= length);
  }
  Sizes splits(found.lower_bound(least), found.upper_bound(most));
  const double even = std::sqrt(static_cast<double>(product(lengths)));
  std::ranges::stable_sort(splits, {}, [&](std::size_t points) {
    return std::abs(std::log(static_cast<double>(points) / even));
  });
  splits.resize(std::min(splits.size(), most_splits));
  return splits;
}

/// Its last setting leaves the field to the planner.
template <typename Value>
Knob knob(std::optional<Value> Tuning::*field, const std::vector<Value>& values) {
  return [=](const Tuning& from) {
    std::vector<Tuning> tunings(values.size() + 1, from);
    for (std::size_t i = 0; i < values.size(); ++i) tunings[i].*field = values[i];
    (tunings.back().*field).reset();
    return tunings;
  };
}

}  // namespace

Sizes transformed_lengths(const Problem& problem) {
  return std::visit([](const auto& kind) { return lengths_of(kind); }, problem);
}

std::vector<Knob> knobs_for(const Problem& problem, const DeviceLimits& limits,
                            std::size_t passes) {
  const Sizes largest_tiles = limits.vector_bytes > 0
                                  ? Sizes{32 * kib, 64 * kib, 128 * kib, 256 * kib, 512 * kib}
                                  : Sizes{24 * kib, 36 * kib, 48 * kib, 72 * kib};
  // A field that the device has no use for leaves the kernels as they are, and so costs no build.
  std::vector<Knob> knobs{
      knob(&Tuning::first_pass, first_passes(transformed_lengths(problem))),
      knob(&Tuning::max_tile_bytes, largest_tiles),
      knob(&Tuning::max_radix, {4, 8, 16, 32}),
      knob(&Tuning::tile_bytes, {8 * kib, 32 * kib, 4 * kib, 64 * kib, 16 * kib}),
      knob(&Tuning::group_size, {64, 128, 256, 512, 1024}),
      knob(&Tuning::register_limit, {64, 80, 96, 128}),
      knob(&Tuning::lag_bytes, {0, 6 * mib, 8 * mib, 10 * mib, 13 * mib}),
      knob(&Tuning::values_per_item, {4, 8, 16, 32, 64}),
      knob(&Tuning::write_back,
           {WriteBack::direct, WriteBack::striped, WriteBack::vectorised, WriteBack::transposed}),
      knob(&Tuning::lanes, {16, 8, 4, 2, 1}),
  };
  // The first two split passes, and one pass is seldom beaten by more.
  if (passes == 1) std::rotate(knobs.begin(), knobs.begin() + 2, knobs.end());
  return knobs;
}

}  // namespace papilio::detail
