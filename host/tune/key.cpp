#include "tune/key.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "plan/separable.hpp"

namespace papilio::detail {
namespace {

std::size_t number(auto enumerator) { return static_cast<std::size_t>(enumerator); }

std::string name(Scalar scalar) {
  return std::array{"f16", "bf16", "f32", "f64"}.at(number(scalar));
}

std::string name(const Storage& storage) {
  return fmt::format("({}){}", fmt::join(storage.strides, ","), storage.planar ? "planar" : "");
}

/// Counts the batch axes before the first transformed one as one, even if there are none.
std::string name(const Sizes& shape, std::size_t first_axis) {
  const auto first =
      shape.begin() + static_cast<std::ptrdiff_t>(std::min(first_axis, shape.size()));
  return fmt::format("{}x{}", product(Sizes(shape.begin(), first)),
                     fmt::join(first, shape.end(), "x"));
}

std::size_t first_axis(const auto& problem) {
  return std::ranges::min(checked_axes(problem.shape, problem.axes));
}

std::string over_axes(const auto& problem) {
  const std::size_t first = first_axis(problem);
  Sizes axes = checked_axes(problem.shape, problem.axes);
  for (std::size_t& axis : axes) axis = axis - first + 1;
  return fmt::format("{} shape={} axes={}", name(problem.scalar), name(problem.shape, first),
                     fmt::join(axes, ","));
}

std::string stored(const auto& problem) {
  return fmt::format("{} input={} output={}", over_axes(problem), name(problem.input),
                     name(problem.output));
}

std::string name(const Fft& problem) {
  return fmt::format("fft {} real_input={:d}", stored(problem), problem.real_input);
}
std::string name(const Rfft& problem) { return fmt::format("rfft {}", stored(problem)); }
std::string name(const Dct& dct) { return fmt::format("dct{} {}", dct.type, stored(dct)); }
std::string name(const Dst& dst) { return fmt::format("dst{} {}", dst.type, stored(dst)); }

std::string name(const Hadamard& problem) {
  return fmt::format("hadamard {} shape={}x{} group={} signs={} outer={}", name(problem.scalar),
                     problem.batch, problem.size, problem.group.value_or(problem.size),
                     problem.signs.size(), problem.outer.size());
}

std::string name(const Convolution& problem) {
  return fmt::format("convolution {} filter={} mode={} correlate={:d} complex={:d}",
                     over_axes(problem), name(problem.filter_shape, first_axis(problem)),
                     number(problem.mode), problem.correlate, problem.complex);
}

std::string name(const Butterfly& layer) {
  return fmt::format(
      "butterfly {} shape={}x{}x{}x{} out_size={} twiddle={} stride={} complex={:d} bias={:d} "
      "transpose={:d} conjugate={:d} real={:d},{:d} permutations={},{}",
      name(layer.scalar), layer.batch, layer.groups, layer.in_size, layer.columns,
      layer.out_size.value_or(layer.in_size), fmt::join(twiddle_shape(layer), "x"),
      number(layer.stride), layer.complex, layer.bias, layer.transpose, layer.conjugate,
      layer.real_input, layer.real_output, layer.input_permutation.size(),
      layer.output_permutation.size());
}

}  // namespace

std::string key_of(const Device& device, const Problem& problem, Direction direction) {
  const DeviceLimits& limits = device.limits;
  return fmt::format("{} {}; {}; {} {}; units={} local={} group={} vector={}",
                     direction == Direction::forward ? "forward" : "inverse",
                     std::visit([](const auto& kind) { return name(kind); }, problem), device.name,
                     device.platform, device.driver, limits.compute_units, limits.local_bytes,
                     limits.max_group_size, limits.vector_bytes);
}

}  // namespace papilio::detail
