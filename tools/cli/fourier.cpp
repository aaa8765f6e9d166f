#include <functional>

#include <fmt/format.h>
#include <papilio/papilio.hpp>

#include "cli/files.hpp"
#include "cli/transforms.hpp"

namespace papilio::tools {
namespace {

/// What a command has to hand before it plans. The library reads the data in the file's order.
struct Source {
  Source(const std::string& device_selector, const FourierOptions& options)
      : file(open_input(options)),
        axes(checked_axes(file, options.axes)),
        engine(find_device(device_selector)),
        scalar(working_precision(file, engine)) {}

  template <typename Problem>
  [[nodiscard]] Problem problem(const Shape& shape, Norm norm) const {
    return {.shape = shape, .axes = axes, .scalar = scalar, .norm = norm};
  }

  NpyReader file;
  std::vector<int> axes;
  Engine engine;
  Scalar scalar;
};

using Apply = std::function<void(HostInput, HostOutput)>;

/// Plans one direction, from data with these strides to a row-major result.
template <typename Problem>
Apply plan(const Engine& engine, Problem problem, Direction direction, const Shape& strides) {
  const bool inverse = direction == Direction::inverse;
  (inverse ? problem.output : problem.input).strides = strides;
  return [inverse, transform = engine.plan(problem)](HostInput in, HostOutput out) {
    inverse ? transform.inverse(in, out) : transform.forward(in, out);
  };
}

template <typename Problem>
void run_cosine_or_sine(const std::string& device_selector, const DctOptions& options) {
  Source source(device_selector, options);
  NpyReader& file = source.file;
  auto problem = source.problem<Problem>(file.shape(), options.norm);
  problem.type = options.type;
  Shape strides = strides_of(file.shape(), file.order());
  if (file.is_complex()) {  // The two parts are a batch of two real arrays.
    problem.shape.push_back(2);
    for (std::size_t& stride : strides) stride *= 2;
    strides.push_back(1);
  }
  const Apply apply = plan(source.engine, problem, options.direction(), strides);

  const Array result(file.shape(), {source.scalar, file.is_complex()});
  const ElementType real{source.scalar};
  apply({file.read_as_stored(result.type).bytes.as(), real}, {result.bytes.as(), real});
  write_result(options, file, result);
}

}  // namespace

void run_fft(const std::string& device_selector, const FftOptions& options) {
  Source source(device_selector, options);
  NpyReader& file = source.file;
  auto problem = source.problem<Fft>(file.shape(), options.norm);
  problem.real_input = !file.is_complex() && !options.inverse;
  const Apply apply =
      plan(source.engine, problem, options.direction(), strides_of(file.shape(), file.order()));

  const Array result(file.shape(), {source.scalar, true});
  apply(file.read_as_stored({source.scalar, !problem.real_input}).input(), result.output());
  write_result(options, file, result);
}

void run_rfft(const std::string& device_selector, const FourierOptions& options) {
  Source source(device_selector, options);
  NpyReader& file = source.file;
  if (file.is_complex()) {
    throw InvalidArgument(
        fmt::format("{} is complex, but rfft takes real values; use fft", file.name()));
  }
  const auto problem = source.problem<Rfft>(file.shape(), options.norm);
  const Apply apply =
      plan(source.engine, problem, Direction::forward, strides_of(file.shape(), file.order()));

  const Array result(spectrum_shape(problem), {source.scalar, true});
  apply(file.read_as_stored({source.scalar}).input(), result.output());
  write_result(options, file, result);
}

void run_irfft(const std::string& device_selector, const IrfftOptions& options) {
  Source source(device_selector, options);
  NpyReader& file = source.file;
  const std::size_t halved = source.axes.back();
  Shape shape = file.shape();
  shape[halved] = options.length.value_or(2 * (shape[halved] - 1));
  if (shape[halved] == 0) {
    throw InvalidArgument(fmt::format(
        "axis {} of {} has one bin, which implies no length; give --length", halved, file.name()));
  }
  const auto problem = source.problem<Rfft>(shape, options.norm);
  const Shape bins = spectrum_shape(problem);
  const Apply apply =
      plan(source.engine, problem, Direction::inverse, strides_of(bins, file.order()));

  const Array result(shape, {source.scalar});
  apply(resized(file.read_as_stored({source.scalar, true}), halved, bins[halved]).input(),
        result.output());
  write_result(options, file, result);
}

void run_dct(const std::string& device_selector, const DctOptions& options) {
  run_cosine_or_sine<Dct>(device_selector, options);
}

void run_dst(const std::string& device_selector, const DctOptions& options) {
  run_cosine_or_sine<Dst>(device_selector, options);
}

}  // namespace papilio::tools
