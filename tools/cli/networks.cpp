#include <fmt/format.h>
#include <papilio/papilio.hpp>

#include "cli/files.hpp"
#include "cli/transforms.hpp"

namespace papilio::tools {
namespace {

/// The layer's sizes, from the shapes of its files, which must agree.
Butterfly infer_layer(const NpyReader& twiddle, const NpyReader& input,
                      const std::optional<NpyReader>& bias, std::optional<std::size_t> out_size) {
  const Shape& shape = twiddle.shape();
  if (shape.size() != 6) {
    throw InvalidArgument(
        fmt::format("{} has the shape {}, but a twiddle has (stacks, blocks, log2 n, n/2, 2, 2)",
                    twiddle.name(), to_tuple(shape)));
  }
  if (bias) {
    out_size = out_size.value_or(product(bias->shape()));
    if (bias->shape() != Shape{*out_size}) {
      throw InvalidArgument(fmt::format("{} has the shape {}, but the bias of {} outputs has {}",
                                        bias->name(), to_tuple(bias->shape()), *out_size,
                                        to_tuple({*out_size})));
    }
  }
  const std::size_t in_size = input.shape().back();
  const Butterfly layer{.batch = product(input.shape()) / in_size,
                        .in_size = in_size,
                        .out_size = out_size.value_or(shape[0] * shape[3] * 2),
                        .blocks = shape[1],
                        .bias = bias.has_value()};
  if (twiddle_shape(layer) != shape) {
    throw InvalidArgument(fmt::format(
        "{} has the shape {}, but a layer from the {} values in a row of {} to {} outputs needs {}",
        twiddle.name(), to_tuple(shape), in_size, input.name(), *layer.out_size,
        to_tuple(twiddle_shape(layer))));
  }
  return layer;
}

}  // namespace

void run_hadamard(const std::string& device_selector, const HadamardOptions& options) {
  NpyReader input = open_input(options);
  if (input.is_complex()) {
    throw InvalidArgument(fmt::format("{} is complex; hadamard takes real rows", input.name()));
  }
  const std::size_t row = input.shape().back();
  const std::size_t size = options.group.value_or(row);
  if (row % size != 0) {
    throw InvalidArgument(fmt::format("--group {} does not divide the {} values in a row of {}",
                                      size, row, input.name()));
  }
  const Engine engine(find_device(device_selector));
  const Hadamard problem{.batch = product(input.shape()) / size,
                         .size = size,
                         .scalar = working_precision(input, engine),
                         .norm = options.norm};
  const Transform hadamard = engine.plan(problem);

  const Array result(input.shape(), {problem.scalar});
  hadamard.forward(input.read(result.type).input(), result.output());
  write_result(options, input, result);
}

void run_butterfly(const std::string& device_selector, const ButterflyOptions& options) {
  NpyReader twiddle(options.weights);
  NpyReader input = open_input(options);
  std::optional<NpyReader> bias(options.bias);
  Butterfly problem = infer_layer(twiddle, input, bias, options.out_size);
  const Engine engine(find_device(device_selector));
  problem.stride = options.stride;
  problem.scalar = working_precision(input, engine);
  problem.complex = twiddle.is_complex() || input.is_complex() || (bias && bias->is_complex());
  const Layer layer = engine.plan(problem);

  const ElementType type{problem.scalar, problem.complex};
  const Tensor matrices(engine, twiddle.read(type).input());
  const Tensor offsets(engine, bias ? bias->read(type).input() : HostInput{});

  Shape shape = input.shape();
  shape.back() = *problem.out_size;
  const Array result(shape, type);
  layer.forward({matrices, offsets}, input.read(type).input(), result.output());
  write_result(options, input, result);
}

}  // namespace papilio::tools
