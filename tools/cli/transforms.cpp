#include "cli/transforms.hpp"

#include <fmt/format.h>
#include <papilio/papilio.hpp>

#include "io/npy.hpp"
#include "io/output_file.hpp"

namespace papilio::tools {
namespace {

/// Opens the input and checks the output's path, so that neither fault costs any work.
NpyReader open_input(const Files& files) {
  NpyReader input(files.input);
  check_destination(files.output);
  return input;
}

Scalar working_precision(const NpyReader& input, const Engine& engine) {
  return input.precision(engine.device().limits.fp64 ? Scalar::f64 : Scalar::f32);
}

/// The result keeps the input's precision, but NumPy has no complex type of 16-bit parts.
void write_result(const Files& files, const NpyReader& input, const Array& result) {
  if (input.is_half() && !result.type.complex) return write_npy_as_half(files.output, result);
  write_npy(files.output, result);
}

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

void run_fft(const std::string& device_selector, const FftOptions& options) {
  NpyReader input = open_input(options);
  const Engine engine(find_device(device_selector));
  const Fft problem{.shape = input.shape(),
                    .axes = options.axes,
                    .scalar = working_precision(input, engine),
                    .norm = options.norm,
                    .real_input = !input.is_complex() && !options.inverse};
  const Transform fft = engine.plan(problem);

  const Array data = input.read({problem.scalar, !problem.real_input});
  if (problem.real_input) {
    const Array spectrum(data.shape, {problem.scalar, true});
    fft.forward(data.input(), spectrum.output());
    return write_result(options, input, spectrum);
  }
  if (options.inverse) {
    fft.inverse(data.input(), data.output());
  } else {
    fft.forward(data.input(), data.output());
  }
  write_result(options, input, data);
}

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

  const Array data = input.read({problem.scalar});
  hadamard.forward(data.input(), data.output());
  write_result(options, input, data);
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
  const Weights weights =
      layer.prepare(twiddle.read(type).input(), bias ? bias->read(type).input() : HostInput{});
  Shape shape = input.shape();
  shape.back() = *problem.out_size;
  const Array result(shape, type);
  layer.forward(weights, input.read(type).input(), result.output());
  write_result(options, input, result);
}

}  // namespace papilio::tools
