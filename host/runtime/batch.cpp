#include "runtime/batch.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "plan/separable.hpp"

namespace papilio::detail {
namespace {

Array stored_array(const Sizes& shape, const Storage& storage) {
  return make_array(Memory::input, {.complex = true}, shape, storage);
}

Batch batch_across(const std::vector<int>& transformed, Array input, Array output) {
  const Sizes excluded = checked_axes(Sizes(input.shape.size(), 1), transformed);
  Sizes axes = output.axes_outwards();
  std::erase_if(axes, [&](std::size_t axis) { return std::ranges::count(excluded, axis) > 0; });
  std::ranges::reverse(axes);
  return {std::move(input), std::move(output), std::move(axes)};
}

template <typename Fourier>
Batch forward_batch(const Fourier& problem) {
  return batch_across(problem.axes, stored_array(problem.shape, problem.input),
                      stored_array(problem.shape, problem.output));
}

Batch forward_batch(const Rfft& problem) {
  return batch_across(problem.axes, stored_array(problem.shape, problem.input),
                      stored_array(spectrum_shape(problem), problem.output));
}

Batch forward_batch(const Convolution& problem) {
  return batch_across(problem.axes, dense_array(problem.shape), dense_array(output_shape(problem)));
}

Batch forward_batch(const Hadamard& problem) {
  const Array rows = dense_array({problem.batch, problem.size});
  return {rows, rows, {0}};
}

/// Groups stay together: their weights are on the device, and outweigh a row.
Batch forward_batch(const Butterfly& layer) {
  const auto rows = [&](std::size_t size) {
    return dense_array({layer.batch, layer.groups * size, layer.columns});
  };
  return {rows(layer.in_size), rows(layer.out_size.value_or(layer.in_size)), {0, 2}};
}

template <typename Fourier>
void fit_to(Fourier& problem, const Array& input, const Array& output) {
  problem.shape = input.shape;
  problem.input.strides = input.strides;
  problem.output.strides = output.strides;
}

void fit_to(Convolution& problem, const Array& input, const Array& /*output*/) {
  for (std::size_t axis = 0; axis < input.shape.size(); ++axis) {
    if (problem.filter_shape[axis] == problem.shape[axis])
      problem.filter_shape[axis] = input.shape[axis];
  }
  problem.shape = input.shape;
}

void fit_to(Hadamard& problem, const Array& input, const Array& /*output*/) {
  problem.batch = input.shape.front();
}

void fit_to(Butterfly& layer, const Array& input, const Array& /*output*/) {
  layer.batch = input.shape.front();
  layer.columns = input.shape.back();
}

}  // namespace

Sizes Batch::lengths() const {
  Sizes whole;
  for (const std::size_t axis : axes) whole.push_back(input.shape[axis]);
  return whole;
}

Array Batch::part(const Array& array, const Sizes& lengths) const {
  Array cut = array;
  for (std::size_t i = 0; i < axes.size(); ++i) cut.shape[axes[i]] = lengths[i];
  std::size_t stride = 1;
  for (const std::size_t axis : array.axes_outwards()) {
    cut.strides[axis] = stride;
    stride *= cut.shape[axis];
  }
  return cut;
}

std::size_t Batch::offset(const Chunk& chunk, const Sizes& strides) const {
  std::size_t sum = 0;
  for (std::size_t i = 0; i < axes.size(); ++i) sum += chunk.first[i] * strides[axes[i]];
  return sum;
}

Array dense_array(const Sizes& shape) { return stored_array(shape, {}); }

Batch batch_of(const Problem& problem, Direction direction) {
  Batch batch = std::visit([](const auto& kind) { return forward_batch(kind); }, problem);
  if (direction == Direction::inverse) std::swap(batch.input, batch.output);
  return batch;
}

Problem part_of(Problem problem, const Sizes& lengths) {
  const Batch batch = batch_of(problem, Direction::forward);
  const Array input = batch.part(batch.input, lengths);
  const Array output = batch.part(batch.output, lengths);
  std::visit([&](auto& kind) { fit_to(kind, input, output); }, problem);
  return problem;
}

Schedule schedule_of(const Problem& problem, const Request& request) {
  return std::visit([&](const auto& kind) { return make_schedule(kind, request); }, problem);
}

}  // namespace papilio::detail
