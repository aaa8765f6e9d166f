#include "plan/style.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include <papilio/error.hpp>

#include "plan/check_range.hpp"
#include "plan/pass.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t max_lanes = 16;
/// Beyond any device, and small enough that the planner's products cannot wrap.
constexpr std::size_t largest_setting = std::size_t{1} << 32;

void check(const Request& request, Scalar scalar) {
  const Tuning& tuning = request.tuning;
  if (tuning.max_radix) check_range("tuning.max_radix", *tuning.max_radix, 2, 64);
  if (tuning.values_per_item) {
    check_range("tuning.values_per_item", *tuning.values_per_item, 1, 128);
  }
  if (tuning.lanes) check_range("tuning.lanes", *tuning.lanes, 1, max_lanes);
  if (tuning.lanes && !std::has_single_bit(*tuning.lanes)) {
    throw InvalidArgument(fmt::format("tuning.lanes is {}, not a power of two", *tuning.lanes));
  }
  if (tuning.max_tile_bytes)
    check_range("tuning.max_tile_bytes", *tuning.max_tile_bytes, 1024, 1 << 30);
  if (tuning.group_size) check_range("tuning.group_size", *tuning.group_size, 1, 1024);
  if (tuning.register_limit) check_range("tuning.register_limit", *tuning.register_limit, 32, 255);
  check_range("tuning.tile_bytes", tuning.tile_bytes.value_or(0), 0, largest_setting);
  check_range("tuning.lag_bytes", tuning.lag_bytes.value_or(0), 0, largest_setting);
  const DeviceLimits& limits = request.limits;
  check_range("limits.local_bytes", limits.local_bytes, 0, largest_setting);
  check_range("limits.max_group_size", limits.max_group_size, 1, largest_setting);
  check_range("limits.compute_units", limits.compute_units, 1, largest_setting);
  check_range("limits.registers", limits.registers, 0, largest_setting);
  check_precision(scalar, limits);
}

void prefer_for_cpu(Style& style) {
  const std::size_t vector_bytes = style.limits.vector_bytes;
  style.lanes = std::clamp<std::size_t>(std::bit_floor(vector_bytes / style.value.scalar_bytes()),
                                        1, max_lanes);
  // Processors with 64-byte vectors have 32 registers, and the others 16.
  style.max_radix = std::size_t{vector_bytes >= 64 ? 32U : 16U} / (style.value.complex ? 2 : 1);
  style.tile_bytes = std::size_t{16} << 10;
  // Local memory is ordinary memory here, and a tile should stay in the second-level cache.
  style.capacity_bytes = std::min(style.limits.local_bytes, std::size_t{1} << 20);
}

void prefer_for_gpu(Style& style, std::size_t sharing_bytes) {
  constexpr std::size_t register_bytes = 256;  // Of values per work-item, leaving room to compute.
  if (sharing_bytes > 0) {
    style.lanes = sharing_bytes / style.value.bytes();
    style.max_radix = 8;
  } else {
    style.max_radix = style.value.bytes() < 8 ? 32 : 16;
    style.wide_radix = std::min<std::size_t>(register_bytes / style.value.bytes(), 32);
  }
  style.values_per_item = std::min<std::size_t>(style.max_radix, 16);
  style.tile_bytes = std::size_t{16} << 10;
  style.capacity_bytes =
      std::min(style.limits.local_bytes, style.limits.max_group_size * register_bytes * 2);
  style.register_bytes = style.limits.registers > 0
                             ? style.limits.registers * sizeof(float) * 9 / 16
                             : style.capacity_bytes;
}

}  // namespace

void check_precision(Scalar scalar, const DeviceLimits& limits) {
  if (scalar == Scalar::f64 && !limits.fp64) {
    throw Unsupported(
        "scalar is f64, but the device has no double precision (cl_khr_fp64); "
        "use f32 or another device");
  }
}

Style choose_style(const Request& request, ElementType data, std::size_t sharing_bytes) {
  check(request, data.scalar);
  const ElementType value{data.scalar == Scalar::f64 ? Scalar::f64 : Scalar::f32, data.complex};
  const Tuning& tuning = request.tuning;
  Style style{.limits = request.limits,
              .value = value,
              .cpu = request.limits.vector_bytes > 0,
              .first_pass = tuning.first_pass,
              .register_limit = tuning.register_limit,
              .write_back = tuning.write_back};
  if (tuning.group_size)
    style.group_size = std::min(*tuning.group_size, request.limits.max_group_size);
  // The cache also holds the input, the output and the tiles in flight, much of it twice.
  if (request.limits.shared_cache_bytes > 0)
    style.lag_bytes = tuning.lag_bytes.value_or(request.limits.shared_cache_bytes / 5);
  if (request.hooks && request.hooks->direction == request.direction) style.hooks = request.hooks;
  if (style.cpu) {
    prefer_for_cpu(style);
  } else {
    prefer_for_gpu(style, sharing_bytes);
    // With so few bytes to a value, the wait at a barrier shows, and smaller groups wait less.
    if (data.bytes() == 2 && sharing_bytes == 0) style.tile_bytes /= 2;
  }
  style.capacity_bytes -= style.capacity_bytes / 8;
  if (tuning.max_tile_bytes)
    style.capacity_bytes = std::min(style.capacity_bytes, *tuning.max_tile_bytes);
  style.lanes = tuning.lanes.value_or(style.lanes);
  style.wide_radix = tuning.max_radix.value_or(std::max(style.wide_radix, style.max_radix));
  style.max_radix = tuning.max_radix.value_or(style.max_radix);
  style.values_per_item = tuning.values_per_item.value_or(style.values_per_item);
  style.tile_bytes = std::min(tuning.tile_bytes.value_or(style.tile_bytes), style.capacity_bytes);
  return style;
}

Style choose_gradient_style(const Request& request, ElementType data, std::size_t radix) {
  Style style = choose_style(request, data);
  style.walks = true;
  style.max_stages = 24;
  style.register_bytes = style.capacity_bytes;
  if (style.cpu) {
    // A round holds the activations of each of its stages.
    style.max_radix = style.wide_radix = request.tuning.max_radix.value_or(8);
    return style;
  }

  // A work-item keeps each of its matrices and that matrix's gradient. NVIDIA allows it 255
  // registers.
  const std::size_t kept_bytes = (style.limits.registers > 0 ? 160 : 96) * sizeof(float);
  const Tuning& tuning = request.tuning;
  radix = std::bit_floor(std::min<std::size_t>(tuning.max_radix.value_or(radix), 8));
  style.max_radix = style.wide_radix = style.values_per_item = radix;
  style.max_stages = std::max<std::size_t>(kept_bytes / (radix * 4 * style.value.bytes()), 1);
  style.lanes = tuning.lanes.value_or(gpu_vector_bytes / style.value.bytes());
  style.register_bytes =
      std::min<std::size_t>(style.limits.max_group_size, 256) * radix * style.value.bytes();
  style.capacity_bytes = style.limits.local_bytes - style.limits.local_bytes / 8;
  style.tile_bytes = tuning.tile_bytes.value_or(std::size_t{4} << 10);
  return style;
}

Sizes Style::radices(std::size_t length, bool dear) const {
  const Sizes narrow = choose_radices(length, max_radix);
  const Sizes wide = choose_radices(length, wide_radix);
  // Memory traffic hides two exchanges, or one where they are dear. Wide radices
  // that are not powers of two cost as much as one more.
  const std::size_t hidden = (dear ? 2 : 3) + (std::has_single_bit(length) ? 0 : 1);
  return narrow.size() > hidden && wide.size() < narrow.size() ? wide : narrow;
}

double pass_cost(const Style& style, std::size_t tile_bytes, std::size_t run_bytes,
                 std::size_t lanes, std::size_t length) {
  const auto ratio = [](std::size_t a, std::size_t b) {
    return static_cast<double>(a) / static_cast<double>(std::max<std::size_t>(b, 1));
  };
  const double stages = std::log2(static_cast<double>(length));
  const double idle_lanes = ratio(style.lanes, lanes);
  if (style.cpu) {
    // A tile shares its cache with the source and the target of the next.
    return 1 + ratio(128, run_bytes) + 2.5 * ratio(tile_bytes, style.capacity_bytes) +
           (0.3 + 0.08 * stages) * idle_lanes;
  }
  // Memory comes in 32-byte sectors of 128-byte lines.
  const double scatter = std::max({1.0, 0.88 + ratio(16, run_bytes), ratio(52, run_bytes)}) - 1;
  // A tile that has a compute unit to itself leaves memory idle while it computes.
  const double share = ratio(tile_bytes, style.limits.local_bytes);
  const double crowding = (share > 0.5 ? 0.2 : 0) + share / 10;
  return 1 + std::hypot(scatter, crowding) + 0.05 * stages * (idle_lanes - 1);
}

double launch_cost(const Style& style, std::size_t elements) {
  // Only a CPU would add a pass to a small problem, to fill its lanes.
  constexpr double launch_bytes = 64 << 10;
  return style.cpu ? launch_bytes / static_cast<double>(elements * style.value.bytes()) : 0;
}

}  // namespace papilio::detail
