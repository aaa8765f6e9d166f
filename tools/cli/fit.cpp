#include "cli/fit.hpp"

#include <cstdio>

#include <fmt/format.h>
#include <papilio/papilio.hpp>

#include "cli/files.hpp"

namespace papilio::tools {
namespace {

void print_layer(const Factors& factors) {
  const Butterfly& layer = factors.layer;
  const Shape shape = twiddle_shape(layer);
  fmt::print("twiddle: {}, {}{}\n", to_tuple(shape), layer.complex ? "complex" : "real",
             layer.real_output ? ", keeping the real part" : "");
  fmt::print("stride: {}\n", layer.stride == Stride::increasing ? "increasing" : "decreasing");
  const char* side = layer.output_permutation.empty() ? "none" : "output";
  fmt::print("permutation: {}\n", layer.input_permutation.empty() ? side : "input");
}

}  // namespace

void run_fit(const std::string& device_selector, const FitCommand& command) {
  NpyReader input = open_input({command.matrix, command.weights});
  const Shape shape = input.shape();
  if (shape.size() != 2) {
    throw InvalidArgument(fmt::format("{} has the shape {}, but a matrix has (rows, columns)",
                                      input.name(), to_tuple(shape)));
  }
  FitOptions options = command;
  check_fit(shape[0], shape[1], options);
  if (command.verbose) {
    options.progress = [](std::size_t steps, double error) {
      fmt::print(stderr, "step {}: {:.6e}\n", steps, error);
    };
  }
  const Engine engine(find_device(device_selector));
  const Array matrix = input.read({working_precision(input, engine), input.is_complex()});
  const Fit result = fit(engine, matrix.input(), shape[0], shape[1], options);
  save_factors(command.weights, result.factors);

  print_layer(result.factors);
  fmt::print("closed form: {:.3e}\n", result.closed_form_error);
  fmt::print("descent steps: {}\n", result.steps);
  fmt::print("relative error: {:.3e}\n", result.error);
}

}  // namespace papilio::tools
