#include "cli/butterfly.hpp"

#include <deque>
#include <utility>

#include <fmt/format.h>
#include <papilio/papilio.hpp>

#include "cli/butterfly_layer.hpp"
#include "cli/files.hpp"
#include "cli/slabs.hpp"

namespace papilio::tools {
namespace {

namespace fs = std::filesystem;

/// The gradients. Their files are checked on construction, before any work is done.
class Backward {
 public:
  Backward(const std::string& grad_output, fs::path folder, const fs::path& output,
           const AppliedLayer& layer)
      : layer_(layer), grad_output_(grad_output), folder_(std::move(folder)) {
    if (grad_output_.shape() != layer.output_shape) {
      throw InvalidArgument(fmt::format("{} has the shape {}, but the output has {}", grad_output,
                                        to_tuple(grad_output_.shape()),
                                        to_tuple(layer.output_shape)));
    }
    if (grad_output_.is_complex() && !layer.output_type().complex) {
      throw InvalidArgument(fmt::format("{} is complex, but the output is real", grad_output));
    }
    if (folder_.empty() || (fs::exists(folder_) && !fs::is_directory(folder_))) {
      throw InvalidArgument(fmt::format("--grads must name a folder, not '{}'", folder_.string()));
    }
    std::error_code failure;
    fs::create_directories(folder_, failure);
    if (failure) {
      throw InvalidArgument(fmt::format("--grads {}: {}", folder_.string(), failure.message()));
    }
    for (const char* name : {input_name, twiddle_name, bias_name}) {
      check_destination(folder_ / name);
      if (fs::weakly_canonical(folder_ / name) == fs::weakly_canonical(output)) {
        throw InvalidArgument(
            fmt::format("OUT is {}, where --grads puts a gradient", output.string()));
      }
    }
  }

  /// Until this, a failure leaves the old gradients as they were.
  void publish() const {
    for (const Draft& each : drafts_) each.publish();
  }

  void run(const Engine& engine, const Layer& plan, const Weights& weights, const NpyReader& file,
           const Array& input) {
    const Butterfly& layer = layer_.factors.layer;
    const ElementType type{layer.scalar, layer.complex};
    const Gradient of_input(engine, input.shape, input.type);
    const Gradient of_twiddle(engine, twiddle_shape(layer), type);
    std::optional<Gradient> of_bias;
    if (layer.bias) of_bias.emplace(engine, bias_shape(layer), type);

    const Tensor in(engine, input.input());
    const Tensor grad_out(engine, grad_output_.read(layer_.output_type()).input());
    plan.backward(
        engine.queue(), weights, in, grad_out,
        {of_input.device, of_twiddle.device, of_bias ? Buffer(of_bias->device) : Buffer()});

    write_result({file.name(), draft(input_name)}, file, of_input.fetch());
    write_npy(draft(twiddle_name), of_twiddle.fetch());
    if (of_bias) write_npy(draft(bias_name), of_bias->fetch());
  }

 private:
  static constexpr const char* input_name = "grad_input.npy";
  static constexpr const char* twiddle_name = "grad_twiddle.npy";
  static constexpr const char* bias_name = "grad_bias.npy";

  struct Gradient {
    Gradient(const Engine& engine, const Shape& shape, ElementType type)
        : device(engine, type, product(shape)), host(shape, type) {}

    [[nodiscard]] const Array& fetch() const {
      device.read(host.output());
      return host;
    }

    Tensor device;
    Array host;
  };

  fs::path draft(const char* name) { return drafts_.emplace_back(folder_ / name).path(); }

  std::deque<Draft> drafts_;
  const AppliedLayer& layer_;
  NpyReader grad_output_;
  fs::path folder_;
};

/// The layer on the input, or on a slab of it.
Apply plan_forward(const Engine& engine, const AppliedLayer& layer, const Weights& weights,
                   std::size_t rows, std::size_t all_rows) {
  Butterfly problem = layer.factors.layer;
  Shape shape = layer.output_shape;
  if (rows < all_rows) {
    problem.batch = problem.batch / all_rows * rows;
    shape.front() = rows;
  }
  return [=, type = layer.output_type(), plan = engine.plan(problem)](Array input) {
    Array output(shape, type);
    plan.forward(weights, to_row_major(std::move(input)).input(), output.output());
    return output;
  };
}

}  // namespace

void run_butterfly(const std::string& device_selector, const ButterflyOptions& options) {
  NpyReader file = open_input(options);
  AppliedLayer layer = layer_for(options, file);
  std::optional<Backward> backward;
  if (options.grad_output)
    backward.emplace(*options.grad_output, options.grads, options.output, layer);

  const Engine engine(find_device(device_selector));
  const Scalar scalar = layer.factors.layer.scalar = working_precision(file, engine);
  const Tensor twiddle(engine, layer.factors.twiddle, scalar);
  const Tensor bias(engine, layer.factors.bias, scalar);
  const ElementType type{scalar, file.is_complex()};
  if (!backward) {
    const auto plan = [&](const Shape& shape) {
      return plan_forward(engine, layer, {twiddle, bias}, shape.front(), file.shape().front());
    };
    return transform_file(options, file, {type, layer.factors.layer.batch > 1, plan});
  }

  const Layer plan = engine.plan(layer.factors.layer);
  const Array input = file.read(type);
  const Array output(layer.output_shape, layer.output_type());
  plan.forward({twiddle, bias}, input.input(), output.output());
  backward->run(engine, plan, {twiddle, bias}, file, input);
  write_result(options, file, output);
  backward->publish();
}

}  // namespace papilio::tools
