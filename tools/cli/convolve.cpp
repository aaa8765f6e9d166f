#include <algorithm>

#include <fmt/format.h>
#include <papilio/papilio.hpp>

#include "cli/files.hpp"
#include "cli/transforms.hpp"

namespace papilio::tools {
namespace {

Array to_single_precision(const Array& wide) {
  Array narrow(wide.shape, {Scalar::f32, wide.type.complex});
  std::ranges::transform(wide.bytes.as<double>(), narrow.bytes.as<float>().begin(),
                         [](double value) { return static_cast<float>(value); });
  return narrow;
}

}  // namespace

void run_convolve(const std::string& device_selector, const ConvolveOptions& options) {
  NpyReader input = open_input(options);
  NpyReader taps(options.filter);
  if (taps.shape().size() != input.shape().size()) {
    throw InvalidArgument(fmt::format(
        "{} has the shape {}, but needs as many axes as {} of {}; one of length 1 is broadcast",
        taps.name(), to_tuple(taps.shape()), input.name(), to_tuple(input.shape())));
  }
  Convolution problem{.shape = input.shape(),
                      .filter_shape = taps.shape(),
                      .axes = checked_axes(input, options.axes),
                      .mode = options.mode,
                      .correlate = options.correlate,
                      .complex = input.is_complex() || taps.is_complex()};
  const Shape shape = output_shape(problem);

  const Engine engine(find_device(device_selector));
  const Scalar kept = working_precision(input, engine);
  problem.scalar =
      engine.device().limits.fp64 ? std::max(kept, working_precision(taps, engine)) : kept;
  const Convolver convolver = engine.plan(problem);

  const ElementType type{problem.scalar, problem.complex};
  const Filter filter = convolver.prepare(taps.read(type).input());
  Array result(shape, type);
  convolver.forward(filter, input.read(type).input(), result.output());
  if (problem.scalar != kept) result = to_single_precision(result);
  write_result(options, input, result);
}

}  // namespace papilio::tools
