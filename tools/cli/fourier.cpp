#include <functional>
#include <utility>

#include <fmt/format.h>
#include <papilio/papilio.hpp>

#include "cli/files.hpp"
#include "cli/slabs.hpp"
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

  void transform(const Files& files, bool reads_complex, std::function<Apply(const Shape&)> plan) {
    transform_file(files, file, {{scalar, reads_complex}, leave_out_first(axes), std::move(plan)});
  }

  NpyReader file;
  std::vector<int> axes;
  Engine engine;
  Scalar scalar;
};

using Call = std::function<void(HostInput, HostOutput)>;

/// Plans one direction, from data with these strides to a row-major result.
template <typename Problem>
Call plan(const Engine& engine, Problem problem, Direction direction, const Shape& strides) {
  const bool inverse = direction == Direction::inverse;
  (inverse ? problem.output : problem.input).strides = strides;
  return [inverse, transform = engine.plan(problem)](HostInput in, HostOutput out) {
    inverse ? transform.inverse(in, out) : transform.forward(in, out);
  };
}

Apply into_new_array(const Call& call, const Shape& shape, ElementType type) {
  return [=](const Array& input) {
    Array result(shape, type);
    call(input.input(), result.output());
    return result;
  };
}

template <typename Problem>
void run_cosine_or_sine(const std::string& device_selector, const DctOptions& options) {
  Source source(device_selector, options);
  const NpyReader& file = source.file;
  source.transform(options, file.is_complex(), [&](const Shape& shape) {
    auto problem = source.problem<Problem>(shape, options.norm);
    problem.type = options.type;
    Shape strides = strides_of(shape, file.order());
    if (file.is_complex()) {  // The two parts are a batch of two real arrays.
      problem.shape.push_back(2);
      for (std::size_t& stride : strides) stride *= 2;
      strides.push_back(1);
    }
    const auto on_parts = [call = plan(source.engine, problem, options.direction(), strides),
                           real = ElementType{source.scalar}](HostInput in, HostOutput out) {
      call({in.bytes, real}, {out.bytes, real});
    };
    return into_new_array(on_parts, shape, {source.scalar, file.is_complex()});
  });
}

}  // namespace

void run_fft(const std::string& device_selector, const FftOptions& options) {
  Source source(device_selector, options);
  const bool reads_complex = source.file.is_complex() || options.inverse;
  source.transform(options, reads_complex, [&](const Shape& shape) {
    auto problem = source.problem<Fft>(shape, options.norm);
    problem.real_input = !reads_complex;
    const Call call =
        plan(source.engine, problem, options.direction(), strides_of(shape, source.file.order()));
    return into_new_array(call, shape, {source.scalar, true});
  });
}

void run_rfft(const std::string& device_selector, const FourierOptions& options) {
  Source source(device_selector, options);
  const NpyReader& file = source.file;
  if (file.is_complex()) {
    throw InvalidArgument(
        fmt::format("{} is complex, but rfft takes real values; use fft", file.name()));
  }
  source.transform(options, false, [&](const Shape& shape) {
    const auto problem = source.problem<Rfft>(shape, options.norm);
    const Call call =
        plan(source.engine, problem, Direction::forward, strides_of(shape, file.order()));
    return into_new_array(call, spectrum_shape(problem), {source.scalar, true});
  });
}

void run_irfft(const std::string& device_selector, const IrfftOptions& options) {
  Source source(device_selector, options);
  const NpyReader& file = source.file;
  const std::size_t halved = source.axes.back();
  const std::size_t length = options.length.value_or(2 * (file.shape()[halved] - 1));
  if (length == 0) {
    throw InvalidArgument(fmt::format(
        "axis {} of {} has one bin, which implies no length; give --length", halved, file.name()));
  }
  source.transform(options, true, [&](Shape shape) -> Apply {
    shape[halved] = length;
    const auto problem = source.problem<Rfft>(shape, options.norm);
    const Shape bins = spectrum_shape(problem);
    const Call call =
        plan(source.engine, problem, Direction::inverse, strides_of(bins, file.order()));
    return [=, apply = into_new_array(call, shape, {source.scalar})](Array input) {
      return apply(resized(std::move(input), halved, bins[halved]));
    };
  });
}

void run_dct(const std::string& device_selector, const DctOptions& options) {
  run_cosine_or_sine<Dct>(device_selector, options);
}

void run_dst(const std::string& device_selector, const DctOptions& options) {
  run_cosine_or_sine<Dst>(device_selector, options);
}

}  // namespace papilio::tools
