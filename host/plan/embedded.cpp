#include "plan/embedded.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include <papilio/error.hpp>

#include "plan/check_range.hpp"

namespace papilio::detail {
namespace {

/// The whole array passes through the group's private memory, in code that is unrolled.
constexpr std::size_t most_bytes_per_item = 1024;

void check_storage(const Schedule& schedule) {
  if (schedule.input.planar || schedule.output.planar) {
    throw InvalidArgument("planar is set, but an embedded function works on one array");
  }
  if (schedule.input.type.scalar_bytes() == 2) {
    throw InvalidArgument(
        "scalar has 16 bits, but an embedded function's array holds what it computes on: f32 or "
        "f64");
  }
}

void check_room(std::string_view what, std::size_t bytes, const DeviceLimits& limits) {
  if (bytes <= limits.local_bytes) return;
  throw Unsupported(fmt::format("{} {} bytes of local memory, but the device has {}", what, bytes,
                                limits.local_bytes));
}

void check_one_tile(const Schedule& schedule) {
  const std::size_t tiles = schedule.passes.front().tiles();
  if (schedule.passes.size() == 1 && tiles == 1) return;
  throw Unsupported(fmt::format(
      "the problem takes {} passes and {} tiles, but an embedded function has one of each; a "
      "layer's groups and stacks share a tile only in powers of two",
      schedule.passes.size(), tiles));
}

/// Deals the butterflies again, to a group of this size.
void share_out(Pass& pass, std::size_t group_size) {
  pass.group_size = group_size;
  for (Round& round : pass.rounds) {
    round.local_butterflies = round_up(ceil_div(round.butterflies, group_size), round.block);
    // The caller's array and the exchange are two layouts of the same memory.
    round.overwrites = round.overwrites || round.source.is_global() || round.target.is_global();
    round.held =
        round.overwrites ? round.local_butterflies : std::min(round.held, round.local_butterflies);
  }
}

/// That of the widest access to the exchange.
std::size_t exchange_alignment(const Pass& pass) {
  std::size_t bytes = 1;
  for (const Round& round : pass.rounds) {
    const Access& access = round.target;
    if (access.is_local())
      bytes = std::max(bytes, access.element_bytes() * pass.lanes / pass.planes(access));
  }
  return bytes;
}

}  // namespace

Request request_one_tile(const DeviceLimits& limits, const Embedding& embedding) {
  // The planner adds rows to a small part of local memory only, and leaves some for other groups.
  constexpr std::size_t roomy = std::size_t{1} << 28;
  Request request{.limits = {.local_bytes = roomy,
                             .max_group_size = roomy,
                             .compute_units = 1,
                             .fp64 = limits.fp64},
                  .tuning = embedding.tuning,
                  .direction = embedding.direction};
  request.tuning.tile_bytes = roomy;
  // No other rows keep the device busy, and the caller's code needs registers too.
  request.tuning.values_per_item = embedding.tuning.values_per_item.value_or(1);
  return request;
}

std::size_t full_lanes(const Butterfly& layer) {
  const std::size_t most = 2 * gpu_vector_bytes / ElementType{layer.scalar, layer.complex}.bytes();
  return std::max(std::gcd(layer.batch, most), std::gcd(layer.columns, most / 2));
}

EmbeddedPass embed_pass(const Schedule& schedule, const DeviceLimits& limits,
                        std::optional<std::size_t> group_size) {
  check_storage(schedule);
  const std::size_t data_bytes = std::max(schedule.input.bytes(), schedule.output.bytes());
  check_room("the data alone takes", data_bytes, limits);
  check_one_tile(schedule);

  Pass pass = schedule.passes.front();
  const ElementType element{pass.scalar,
                            schedule.input.type.complex || schedule.output.type.complex};
  const std::size_t alignment = std::max(exchange_alignment(pass), element.bytes());
  const std::size_t slack = alignment - element.bytes();
  const std::size_t bytes =
      round_up(std::max(data_bytes, pass.local_bytes + slack), element.bytes());
  check_room("the data and its room to work in take", bytes, limits);

  const std::size_t items = group_size.value_or(std::min(pass.group_size, limits.max_group_size));
  check_range("group_size", items, 1, limits.max_group_size);
  if (bytes > items * most_bytes_per_item) {
    throw Unsupported(
        fmt::format("an array of {} bytes needs a group of at least {} work-items, but it has {}",
                    bytes, ceil_div(bytes, most_bytes_per_item), items));
  }
  share_out(pass, items);
  return {pass, element, bytes / element.bytes(), slack > 0 ? alignment : 1,
          schedule.twiddle.elements > 0};
}

}  // namespace papilio::detail
