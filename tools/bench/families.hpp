#pragma once

// The operations of the benchmark, one file to a family, and what their definitions share.

#include <span>

#include "bench/operations.hpp"

namespace papilio::tools {

[[nodiscard]] std::span<const Operation> fourier_operations();
[[nodiscard]] std::span<const Operation> window_operations();
[[nodiscard]] std::span<const Operation> convolution_operations();
[[nodiscard]] std::span<const Operation> hadamard_operations();
[[nodiscard]] std::span<const Operation> butterfly_operations();
[[nodiscard]] std::span<const Operation> monarch_operations();

[[nodiscard]] Butterfly layer_of(const Case& work);
[[nodiscard]] Monarch monarch_of(const Case& work);
[[nodiscard]] Convolution convolution_of(const Case& work, std::size_t batch);

inline Row real_row(const Case& work) { return {work.shape, {work.scalar, false}}; }
inline Row complex_row(const Case& work) { return {work.shape, {work.scalar, true}}; }
[[nodiscard]] Row half_spectrum_row(const Case& work);

[[nodiscard]] Shape batched(std::size_t batch, Shape shape);
/// Counted from the end, they are the same axes with or without a batch in front.
[[nodiscard]] std::vector<int> transformed_axes(const Case& work);

/// The whole array of a transform that may be strided, and which of its axes are transformed.
[[nodiscard]] Shape whole_shape(const Case& work);
[[nodiscard]] std::vector<int> whole_axes(const Case& work);

/// Scalars that are uniform between -largest and largest, and the same on each call.
[[nodiscard]] Array random_array(const Shape& shape, ElementType type, double largest);
inline Array no_weights(const Case& work) { return {{0}, {work.scalar}}; }

/// The peers are not asked for events either.
inline BoundPlan bind(const Transform& plan, Direction direction) {
  const Transform transform = without_events(plan);
  return {transform, direction, [=](cl_command_queue queue, cl_mem in, cl_mem out) {
            direction == Direction::forward ? transform.forward(queue, in, out)
                                            : transform.inverse(queue, in, out);
          }};
}

}  // namespace papilio::tools
