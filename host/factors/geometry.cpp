#include "factors/geometry.hpp"

#include <fmt/format.h>

#include <papilio/error.hpp>

#include "io/array.hpp"
#include "plan/check_range.hpp"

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

void check_permutation(std::string_view name, std::span<const std::size_t> permutation,
                       std::size_t size) {
  if (permutation.size() != size) {
    throw InvalidArgument(
        fmt::format("{} has {} entries, but must have {}", name, permutation.size(), size));
  }
  std::vector<bool> seen(size);
  for (const std::size_t index : permutation) {
    if (index >= size || seen[index]) {
      throw InvalidArgument(fmt::format("{} holds {}{}, but must hold each of 0 to {} once", name,
                                        index, index < size ? " twice" : "", size - 1));
    }
    seen[index] = true;
  }
}

Geometry::Geometry(const Butterfly& layer)
    : increasing(layer.stride == Stride::increasing),
      out_size(layer.out_size.value_or(layer.in_size)) {
  check_range("groups", layer.groups, 1, max_scalars);
  const std::vector<std::size_t> shape = twiddle_shape(layer);
  stacks = shape[0] / layer.groups;
  stages = shape[2];
  width = 2 * shape[3];
  twiddle_scalars = count_scalars("a twiddle", shape, layer.complex);
  if (layer.bias) bias_scalars = layer.groups * out_size * (layer.complex ? 2 : 1);
  if (!layer.input_permutation.empty()) {
    check_permutation("input_permutation", layer.input_permutation, layer.in_size);
  }
  if (!layer.output_permutation.empty()) {
    check_permutation("output_permutation", layer.output_permutation, out_size);
  }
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
