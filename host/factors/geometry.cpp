#include "factors/geometry.hpp"

#include <fmt/format.h>

#include <papilio/error.hpp>

#include "io/array.hpp"
#include "plan/network.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t max_scalars = std::size_t{1} << 31;

void check_count(std::string_view name, std::size_t count, std::size_t needed) {
  if (count == needed) return;
  throw InvalidArgument(
      fmt::format("{} holds {} doubles, but the layer needs {}", name, count, needed));
}

}  // namespace

std::size_t count_scalars(std::string_view name, const std::vector<std::size_t>& shape,
                          bool complex) {
  std::size_t count = complex ? 2 : 1;
  for (const std::size_t extent : shape) {
    if (extent != 0 && count > max_scalars / extent) {
      throw InvalidArgument(fmt::format("{} of shape {} is too large: the limit is 2^31 scalars",
                                        name, io::to_tuple(shape)));
    }
    count *= extent;
  }
  return count;
}

Geometry::Geometry(const Butterfly& layer) : increasing(layer.stride == Stride::increasing) {
  const Network network(layer);
  out_size = network.outputs;
  stacks = network.stacks;
  stages = network.block_stages();
  width = network.width;
  twiddle_scalars = count_scalars("a twiddle", twiddle_shape(layer), layer.complex);
  bias_scalars = layer.bias ? layer.groups * out_size * network.parts() : 0;
}

Geometry checked_geometry(const Factors& factors) {
  const Geometry geometry(factors.layer);
  check_count("twiddle", factors.twiddle.size(), geometry.twiddle_scalars);
  check_count("bias", factors.bias.size(), geometry.bias_scalars);
  return geometry;
}

}  // namespace papilio::detail

std::vector<std::size_t> papilio::bias_shape(const Butterfly& layer) {
  const std::size_t out_size = layer.out_size.value_or(layer.in_size);
  if (layer.groups == 1) return {out_size};
  return {layer.groups, out_size};
}
