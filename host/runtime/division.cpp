#include "runtime/division.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include <papilio/error.hpp>

#include "runtime/arguments.hpp"
#include "runtime/region.hpp"

namespace papilio::detail {
namespace {

/// Of the larger array: enough to occupy a GPU, and to dwarf the cost of a launch.
constexpr std::size_t preferred_bytes = std::size_t{4} << 20;
/// Gathering shorter runs on the host takes longer than overlapping saves.
constexpr std::size_t shortest_run_bytes = 1024;

/// The device memory of a call or a chunk.
struct Footprint {
  Extent input;
  Extent output;
  Overhead overhead{};

  [[nodiscard]] std::size_t array_bytes() const { return input.bytes() + output.bytes(); }
  [[nodiscard]] std::size_t scratch_bytes() const {
    return std::reduce(overhead.allocations.begin(), overhead.allocations.end());
  }
  [[nodiscard]] std::size_t free_bytes(const Device& device) const {
    return device.memory_bytes - std::min(device.memory_bytes, overhead.weight_bytes);
  }
  /// Within one of that many equal shares of the memory that the weights leave.
  [[nodiscard]] bool fits(const Device& device, std::size_t shares) const {
    Sizes all = overhead.allocations;
    all.insert(all.end(), {plane_of(input).bytes(), plane_of(output).bytes()});
    return std::ranges::max(all) <= device.limits.max_allocation_bytes &&
           array_bytes() + scratch_bytes() <= free_bytes(device) / shares;
  }
};

Footprint arrays_of(const Workload& whole, const Sizes& lengths) {
  const auto extent = [&](const Array& array, const Extent& of_whole) {
    return Extent{of_whole.type, product(whole.batch.part(array, lengths).shape), of_whole.planar};
  };
  return {extent(whole.batch.input, whole.input), extent(whole.batch.output, whole.output)};
}

/// The same lengths once a chunk is one transform.
Sizes halved(Sizes lengths) {
  const auto outermost = std::ranges::find_if(lengths, [](std::size_t n) { return n > 1; });
  if (outermost != lengths.end()) *outermost = ceil_div(*outermost, 2);
  return lengths;
}

bool is_worth_halving(const Workload& whole, const Sizes& lengths) {
  const Footprint now = arrays_of(whole, lengths);
  if (std::max(now.input.bytes(), now.output.bytes()) <=
      std::max(preferred_bytes, 2 * whole.overhead.weight_bytes)) {
    return false;
  }
  const auto keeps_runs = [&](const Array& array, const Extent& extent) {
    const auto run_bytes = [&](const Sizes& of) {
      const Chunk chunk{Sizes(of.size()), of};
      return Region(whole.batch, array, chunk, plane_of(extent).type.bytes()).run_bytes();
    };
    return run_bytes(halved(lengths)) >= std::min(shortest_run_bytes, run_bytes(lengths));
  };
  return keeps_runs(whole.batch.input, whole.input) && keeps_runs(whole.batch.output, whole.output);
}

Unsupported too_large(const Footprint& one, const Device& device) {
  return Unsupported{fmt::format(
      "one transform needs {} bytes for in, {} for out and {} for scratch and weights, but {} "
      "allocates at most {} at once and has {} in all",
      one.input.bytes(), one.output.bytes(), one.scratch_bytes() + one.overhead.weight_bytes,
      device.name, device.limits.max_allocation_bytes, device.memory_bytes)};
}

}  // namespace

bool Workload::arrays_lie_alike() const {
  return plane_of(input).type.bytes() == plane_of(output).type.bytes() &&
         batch.input.shape == batch.output.shape && batch.input.strides == batch.output.strides;
}

bool Workload::fits(const Device& device) const {
  // Half is left to the caller's own buffers, unless one transform needs it.
  return Footprint{input, output, overhead}.fits(device, product(batch.lengths()) > 1 ? 2 : 1);
}

std::size_t Division::chunks() const {
  std::size_t count = 1;
  for (std::size_t i = 0; const std::size_t length : whole.batch.lengths())
    count *= ceil_div(length, lengths[i++]);
  return count;
}

Chunk Division::chunk(std::size_t number) const {
  const Sizes all = whole.batch.lengths();
  Chunk found{all, all};
  for (std::size_t i = all.size(); i-- > 0;) {
    const std::size_t count = ceil_div(all[i], lengths[i]);
    found.first[i] = number % count * lengths[i];
    found.lengths[i] = std::min(lengths[i], all[i] - found.first[i]);
    number /= count;
  }
  return found;
}

Division divide(Workload whole, const std::function<Overhead(const Sizes&)>& overhead_of,
                const Device& device) {
  Sizes lengths = whole.batch.lengths();
  const bool fits = whole.fits(device);
  while (product(lengths) > 1 && is_worth_halving(whole, lengths)) lengths = halved(lengths);
  if (fits && lengths == whole.batch.lengths()) return {std::move(whole), fits, lengths};

  const auto footprint = [&] {
    Footprint all = arrays_of(whole, lengths);
    all.overhead = overhead_of(lengths);
    return all;
  };
  // A quarter leaves room for a second chunk, or for the scratch of a shorter one.
  while (product(lengths) > 1 && !footprint().fits(device, 4)) lengths = halved(lengths);
  const Footprint chunk = footprint();
  if (!chunk.fits(device, 1)) {
    if (!fits) throw too_large(chunk, device);
    lengths = whole.batch.lengths();
  }
  const std::size_t half = chunk.free_bytes(device) / 2;
  const std::size_t room = half - std::min(half, chunk.scratch_bytes());
  return {std::move(whole), fits, lengths, std::max<std::size_t>(room / chunk.array_bytes(), 1)};
}

}  // namespace papilio::detail
