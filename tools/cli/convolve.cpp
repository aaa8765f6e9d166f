#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <papilio/papilio.hpp>

#include "cli/files.hpp"
#include "cli/slabs.hpp"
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
  (void)output_shape(problem);  // It refuses an unsound problem before a device is opened.

  const Engine engine(find_device(device_selector));
  const Scalar kept = working_precision(input, engine);
  problem.scalar =
      engine.device().limits.fp64 ? std::max(kept, working_precision(taps, engine)) : kept;

  const ElementType type{problem.scalar, problem.complex};
  std::optional<Array> taps_read;
  const auto plan = [&](const Shape& shape) -> Apply {
    problem.shape = shape;
    const Convolver convolver = engine.plan(problem);
    if (!taps_read) taps_read = taps.read(type);
    return [=, filter = convolver.prepare(taps_read->input())](Array signal) {
      Array result(output_shape(problem), type);
      convolver.forward(filter, to_row_major(std::move(signal)).input(), result.output());
      return problem.scalar == kept ? std::move(result) : to_single_precision(result);
    };
  };
  transform_file(options, input,
                 {type, leave_out_first(problem.axes) && taps.shape().front() == 1, plan});
}

}  // namespace papilio::tools
