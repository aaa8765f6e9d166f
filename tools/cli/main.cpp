#include <concepts>
#include <limits>

#include "cli/butterfly.hpp"
#include "cli/command_line.hpp"
#include "cli/fit.hpp"
#include "cli/inspect.hpp"
#include "cli/transforms.hpp"
#include "cli/tune.hpp"
#include "verify/verify.hpp"

namespace papilio::tools {
namespace {

CLI::Validator is_count() {
  return CLI::Range(std::ptrdiff_t{1}, std::numeric_limits<std::ptrdiff_t>::max(), "POSITIVE");
}

/// IN and OUT, with FILTER between them if there is one.
void add_files(CLI::App& command, Files& files, std::string* filter = nullptr) {
  command.add_option("IN", files.input, "The .npy file to read")->required();
  if (filter != nullptr) {
    command.add_option("FILTER", *filter, "A .npy with as many axes as IN")->required();
  }
  command.add_option("OUT", files.output, "The .npy file to write")->required();
}

void add_axes(CLI::App& command, std::vector<int>& axes) {
  command.add_option("--axes", axes, "Separated by commas (default: the last)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Number);  // Or an empty word would mean axis 0.
}

void define_devices(CLI::App& command) {
  auto& options = add_action<DevicesOptions>(command, run_devices);
  command.add_option("--json", options.json, "Write the list as JSON")->type_name("FILE");
}

void define_explain(CLI::App& command) {
  auto& options = add_action<ExplainOptions>(command, run_explain);
  command.add_option("CASE", options.case_name, "OP:TYPE:SHAPE[:BATCH]")->required();
  command.add_flag("--source", options.source, "Print the generated OpenCL C instead");
}

void define_tune(CLI::App& command) {
  auto& options = add_action<TuneCommand>(command, run_tune);
  command.add_option("CASE", options.cases, "OP:TYPE:SHAPE[:BATCH]")->required();
  command.add_option("--seconds", options.seconds, "The time for each search")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
  command.add_option("--json", options.json, "Write the results as JSON")->type_name("FILE");
}

void define_verify(CLI::App& command) {
  auto& options = add_action<verify::Options>(command, verify::run_verify);
  command.add_option("CASE", options.cases,
                     "OP:TYPE:SHAPE[:BATCH][:SETTING]... (default: a quick suite)");
  auto* sweep = command.add_flag("--sweep", options.sweep, "Check thousands of problems");
  command.add_option("--seed", options.seed, "Of the sweep's lengths and random problems")
      ->capture_default_str()
      ->needs(sweep);
  command.add_option("--size", options.size, "The sweep's longest transform (default: 2^27)")
      ->check(is_count())
      ->needs(sweep);
  command.add_option("--random", options.random, "How many random problems the sweep draws")
      ->check(CLI::Range(0, 100'000))
      ->capture_default_str()
      ->needs(sweep);
  command
      .add_option_function<std::string>(
          "--shard", [&options](const std::string& text) { verify::set_shard(options, text); },
          "Run part I of N of the sweep, counted from 0")
      ->type_name("I/N")
      ->needs(sweep);
  command.add_option("--seconds", options.seconds, "Start no case after this time")
      ->check(CLI::PositiveNumber);
  auto* json =
      command.add_option("--json", options.json, "Write the totals as JSON")->type_name("FILE");
  command.add_flag("--list", options.list, "Print the cases and run none")->excludes(json);
}

/// Defines what every Fourier command takes. Returns the options, for the rest to be bound.
template <typename Options>
Options& define_fourier(CLI::App& command, void (*run)(const std::string&, const Options&)) {
  auto& options = add_action<Options>(command, run);
  add_files(command, options);
  add_axes(command, options.axes);
  add_choice<Norm>(
      command, "--norm", options.norm,
      {{"backward", Norm::backward}, {"ortho", Norm::ortho}, {"forward", Norm::forward}},
      "Which direction is scaled, as in NumPy (default: backward)");
  if constexpr (std::derived_from<Options, FftOptions>) {
    command.add_flag("--inverse", options.inverse, "Compute the inverse transform");
  }
  return options;
}

void define_irfft(CLI::App& command) {
  auto& options = define_fourier(command, run_irfft);
  command
      .add_option("--length", options.length,
                  "Of the result along the last of --axes (default: 2 * (bins - 1))")
      ->check(is_count());
}

void define_cosine_or_sine(CLI::App& command, decltype(run_dct) run) {
  auto& options = define_fourier(command, run);
  command.add_option("--type", options.type, "As in SciPy (default: 2)")->check(CLI::Range(1, 4));
}

void define_convolve(CLI::App& command) {
  auto& options = add_action<ConvolveOptions>(command, run_convolve);
  add_files(command, options, &options.filter);
  add_axes(command, options.axes);
  add_choice<Mode>(command, "--mode", options.mode,
                   {{"full", Mode::full},
                    {"same", Mode::same},
                    {"valid", Mode::valid},
                    {"circular", Mode::circular},
                    {"causal", Mode::causal}},
                   "Which part of the result is kept (default: full)");
  command.add_flag("--correlate", options.correlate, "Reverse and conjugate the filter");
}

void define_hadamard(CLI::App& command) {
  auto& options = add_action<HadamardOptions>(command, run_hadamard);
  add_files(command, options);
  add_choice<Norm>(command, "--norm", options.norm,
                   {{"backward", Norm::backward}, {"ortho", Norm::ortho}},
                   "ortho divides by the root of the length (default: backward, unscaled)");
  command.add_option("--group", options.group, "Transform each run of this many values in a row")
      ->check(is_count());
  command
      .add_option("--signs", options.signs,
                  "A .npy of 1 and -1 that multiplies a row or a group first")
      ->type_name("FILE");
  command
      .add_option("--outer", options.outer,
                  "A K x K .npy of 1 and -1, for a length of K * 2^j (default: Paley's)")
      ->type_name("FILE");
  command.add_option("--scale", options.scale, "Multiplies the result")->check(CLI::Number);
  command.add_flag("--inverse", options.inverse, "Apply the transpose, with the signs last");
}

/// The settings that a file of weights may lack.
void add_load_options(CLI::App& command, LoadOptions& options) {
  add_choice<Stride>(command, "--stride", options.stride,
                     {{"increasing", Stride::increasing}, {"decreasing", Stride::decreasing}},
                     "Of the first block; required unless papilio wrote the weights");
  command
      .add_option("--out-size", options.out_size,
                  "Outputs per row (default: the length of the bias, or else stacks * n)")
      ->check(is_count());
  command
      .add_option("--groups", options.groups,
                  "Independent layers, as in ButterflyBmm, along the axis before --axis")
      ->check(is_count());
  command.add_option("--width", options.width, "The twiddle's n, to pad rows of n/2 or less to it")
      ->check(is_count());
  command.add_option("--name", options.name, "The layer in a model's state, such as encoder.fc1");
}

void define_butterfly(CLI::App& command) {
  auto& options = add_action<ButterflyOptions>(command, run_butterfly);
  command.add_option("WEIGHTS", options.weights, "A twiddle as .npy, or a state as safetensors")
      ->required();
  add_files(command, options);
  add_load_options(command, options.load);
  command.add_option("--bias", options.bias, "A .npy with one value per output")->type_name("FILE");
  command.add_option("--axis", options.axis, "The one to mix (default: the last)")
      ->check(CLI::Number);
  command.add_flag("--transpose", options.transpose, "Transpose each stack's matrix");
  command.add_flag("--conjugate", options.conjugate, "Conjugate the twiddle");
  command.add_flag("--real-output", options.real_output, "Keep only the real part");
  auto* grad_output =
      command.add_option("--grad-output", options.grad_output, "A .npy of OUT's gradient");
  auto* grads = command.add_option("--grads", options.grads,
                                   "For grad_input.npy, grad_twiddle.npy and grad_bias.npy");
  grad_output->type_name("FILE")->needs(grads);
  grads->type_name("DIR")->needs(grad_output);
}

void define_fit(CLI::App& command) {
  auto& options = add_action<FitCommand>(command, run_fit);
  const CLI::Range is_whole(std::ptrdiff_t{0}, std::numeric_limits<std::ptrdiff_t>::max(), "WHOLE");
  command.add_option("MATRIX", options.matrix, "A .npy of (outputs, inputs)")->required();
  command.add_option("WEIGHTS", options.weights, "The .safetensors or .npy file to write")
      ->required();
  command
      .add_option("--blocks", options.blocks,
                  "Butterflies in a row (default: 1, or 2 where that halves the error)")
      ->check(is_count());
  command.add_option("--width", options.width, "The power of two to which zeros pad the input")
      ->check(is_count());
  add_choice<Stride>(command, "--stride", options.stride,
                     {{"increasing", Stride::increasing}, {"decreasing", Stride::decreasing}},
                     "Of the first block (default: the better one)");
  // Bound directly, an optional would be set even without the flag.
  command.add_flag_function(
      "--complex,!--real", [&options](std::int64_t count) { options.complex = count > 0; },
      "The weights for a real matrix (default: complex where that halves the error)");
  command.add_flag_callback(
      "--no-permutation", [&options] { options.permute = false; },
      "Reorder neither the input nor the output");
  command.add_option("--tolerance", options.tolerance, "The relative error at which to stop")
      ->capture_default_str();
  command.add_option("--steps", options.steps, "Of gradient descent, at most")
      ->check(is_whole)
      ->capture_default_str();
  command.add_option("--rate", options.rate, "Adam's first rate, over the closed form's error")
      ->capture_default_str();
  command.add_option("--seed", options.seed, "Of the random move that descent starts with")
      ->check(is_whole)
      ->capture_default_str();
  command.add_flag("--verbose", options.verbose, "Report the error during descent");
}

void define_papilio(CLI::App& app) {
  app.description("FFTs and learned butterflies on any OpenCL device");
  define_devices(*app.add_subcommand("devices", "List the devices; * marks the one in use"));
  define_bench(*app.add_subcommand("bench", "Time and check transforms on a device"),
               {papilio_library(), dense_library()});
  define_explain(*app.add_subcommand("explain", "Show the passes and constants of a case's plan"));
  define_tune(*app.add_subcommand("tune", "Search for faster plans, and remember the winners"));
  define_verify(*app.add_subcommand("verify", "Check that a device gives right answers"));
  define_fourier(*app.add_subcommand("fft", "Fourier-transform an array"), run_fft);
  define_fourier(*app.add_subcommand("rfft", "Take a real array to half its spectrum"), run_rfft);
  define_irfft(*app.add_subcommand("irfft", "Take half a spectrum back to a real array"));
  define_cosine_or_sine(*app.add_subcommand("dct", "Cosine-transform an array"), run_dct);
  define_cosine_or_sine(*app.add_subcommand("dst", "Sine-transform an array"), run_dst);
  define_convolve(*app.add_subcommand("convolve", "Convolve or correlate an array with a filter"));
  define_hadamard(*app.add_subcommand("hadamard", "Hadamard-transform the rows of an array"));
  define_butterfly(*app.add_subcommand("butterfly", "Apply a learned butterfly to each row"));
  define_fit(*app.add_subcommand("fit", "Find a learned butterfly that is close to a matrix"));
  // Requiring the command here instead would hide a misspelt one from the message.
  app.require_subcommand(0, 1);
  app.callback([&app] {
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
  });
}

}  // namespace
}  // namespace papilio::tools

int main(int argc, char** argv) {
  return papilio::tools::run_program("papilio", argc, argv, papilio::tools::define_papilio);
}
