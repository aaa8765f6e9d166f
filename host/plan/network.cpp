#include "plan/network.hpp"

#include <bit>
#include <string_view>

#include "plan/check_range.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t max_width = std::size_t{1} << 24;
constexpr std::size_t max_outputs = std::size_t{1} << 28;
constexpr std::size_t max_blocks = 64;

void check_permutation(std::string_view name, const Sizes& permutation, std::size_t size) {
  if (permutation.empty()) return;
  if (permutation.size() != size) {
    throw InvalidArgument(
        fmt::format("{} has {} entries, but must have {} or none", name, permutation.size(), size));
  }
  std::vector<bool> seen(size);
  for (const std::size_t entry : permutation) {
    if (entry >= size || seen[entry]) {
      throw InvalidArgument(fmt::format("{} has {} {}, but must have each of 0 to {} once", name,
                                        entry, entry < size ? "twice" : "as an entry", size - 1));
    }
    seen[entry] = true;
  }
}

Array array_of(const Butterfly& layer, Memory memory, ElementType type, std::size_t size) {
  Array array = make_array(memory, type, {layer.batch, layer.groups * size, layer.columns});
  array.strides[1] = layer.columns;  // Even for one element, since stacks step along it.
  return array;
}

}  // namespace

Network::Network(const Butterfly& settings)
    : layer(settings), outputs(layer.out_size.value_or(layer.in_size)) {
  check_range("in_size", layer.in_size, layer.width ? 1 : 2, max_width);
  check_range("out_size", outputs, 1, max_outputs);
  check_range("blocks", layer.blocks, 1, max_blocks);
  width = layer.width.value_or(std::bit_ceil(layer.in_size));
  check_range("width", width, std::max<std::size_t>(layer.in_size, 2), max_width);
  if (!std::has_single_bit(width)) {
    throw InvalidArgument(fmt::format("width is {}, but must be a power of two", width));
  }
  stacks = ceil_div(outputs, width);
  check_range("groups", layer.groups, 1, max_outputs / (stacks * width));
  check_range("batch", layer.batch, 1, max_elements);
  check_range("columns", layer.columns, 1, max_elements);
  check_permutation("input_permutation", layer.input_permutation, layer.in_size);
  check_permutation("output_permutation", layer.output_permutation, outputs);
}

std::size_t Network::block_stages() const { return bits(width); }

Array Network::input(Memory memory) const {
  return array_of(layer, memory, {layer.scalar, layer.complex && !layer.real_input}, layer.in_size);
}

Array Network::output(Memory memory) const {
  return array_of(layer, memory, {layer.scalar, layer.complex && !layer.real_output}, outputs);
}

Array Network::between() const {
  // Nothing bounds what learned stages make of their input, and f16 has little range.
  const Scalar scalar = layer.scalar == Scalar::f16 ? Scalar::f32 : layer.scalar;
  return array_of(layer, Memory::scratch, {scalar, layer.complex}, stacks * width);
}

Schedule Network::with_weights(Schedule schedule) const {
  schedule.twiddle = {weight_type(layer), layer.groups * stacks * stages() * 2 * width};
  schedule.bias = {weight_type(layer), layer.bias ? layer.groups * outputs : 0};
  return schedule;
}

}  // namespace papilio::detail

std::vector<std::size_t> papilio::twiddle_shape(const Butterfly& layer) {
  const detail::Network network(layer);
  return {
      layer.groups * network.stacks, layer.blocks, network.block_stages(), network.width / 2, 2, 2};
}
