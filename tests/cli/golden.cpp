// Runs `papilio butterfly` on vectors saved from torch_butterfly, within this one program and on
// the device that PAPILIO_DEVICE names. PAPILIO_GOLDEN names a folder with one folder per case:
// case.json, and twiddle, bias, input, output and their gradients as .npy files.

#include <cstdlib>
#include <set>

#include <nlohmann/json.hpp>
#include <papilio/papilio.hpp>

#include "cli/butterfly.hpp"
#include "harness.hpp"
#include "io/npy.hpp"

namespace papilio::tools::testing {
namespace {

namespace fs = std::filesystem;

struct Case {
  fs::path folder;
  nlohmann::json settings;

  [[nodiscard]] Stride stride() const {
    return settings.at("increasing_stride") ? Stride::increasing : Stride::decreasing;
  }
};

/// The cases that have this file, of which there must be some.
std::vector<Case> cases_with(const char* file) {
  const char* const golden = std::getenv("PAPILIO_GOLDEN");
  REQUIRE(golden != nullptr);
  std::vector<Case> cases;
  for (const fs::path& folder :
       std::set<fs::path>(fs::directory_iterator(fs::absolute(golden)), {})) {
    if (!fs::exists(folder / file)) continue;
    cases.push_back({folder, nlohmann::json::parse(read_text(folder / "case.json"))});
  }
  REQUIRE_FALSE(cases.empty());
  return cases;
}

Case special_case(const char* constructor) {
  const std::vector<Case> cases = cases_with("case.json");
  const auto found = std::ranges::find(
      cases, constructor, [](const Case& golden) { return golden.settings.value("special", ""); });
  REQUIRE(found != cases.end());
  return *found;
}

void check_result(const fs::path& actual, const fs::path& expected, ElementType type) {
  INFO(expected.string(), " in ", type.scalar_bytes() * 8, " bits");
  check_array(actual, NpyReader(expected).shape(), type, load(expected),
              type.scalar == Scalar::f64 ? 1e-14 : 1e-6);
}

/// Matrices that see only padding, or feed only dropped outputs, must not drift in training.
void check_exact_zeros(const Signal& actual, const Signal& expected) {
  CHECK(
      std::ranges::equal(actual, expected, [](auto a, auto e) { return e != 0.0L || a == 0.0L; }));
}

/// Runs the command in both precisions, and judges what it writes.
void check_case(const Case& golden, ButterflyOptions options, const char* output = "output.npy") {
  options.input = "input.npy";
  options.output = "output.npy";
  for (const Scalar scalar : {Scalar::f32, Scalar::f64}) {
    const Sandbox sandbox;
    const ElementType type{scalar, golden.settings.at("complex")};
    write_npy("input.npy", NpyReader(golden.folder / "input.npy").read(type));
    run_butterfly("", options);
    check_result("output.npy", golden.folder / output, type);
    if (!options.grad_output) continue;
    for (const char* name : {"grad_input.npy", "grad_twiddle.npy"}) {
      check_result(name, golden.folder / name, type);
    }
    check_exact_zeros(load("grad_twiddle.npy"), load(golden.folder / "grad_twiddle.npy"));
    if (golden.settings.at("bias"))
      check_result("grad_bias.npy", golden.folder / "grad_bias.npy", type);
  }
}

ButterflyOptions with_gradients(const Case& golden, const fs::path& weights) {
  ButterflyOptions options;
  options.weights = weights;
  options.grad_output = golden.folder / "grad_output.npy";
  options.grads = ".";
  return options;
}

Signal twiddle_of(const Factors& factors) {
  if (!factors.layer.complex) return reference::widen<long double>(factors.twiddle);
  const auto* values = reinterpret_cast<const std::complex<double>*>(factors.twiddle.data());
  return reference::widen<long double>(std::span(values, factors.twiddle.size() / 2));
}

TEST_CASE("every case gives torch_butterfly's outputs and gradients") {
  const std::vector<Case> cases = cases_with("twiddle.npy");
  MESSAGE(cases.size(), " cases on ", find_device().name);
  for (const Case& golden : cases) {
    ButterflyOptions options = with_gradients(golden, golden.folder / "twiddle.npy");
    options.load = {.stride = golden.stride(),
                    .out_size = golden.settings.at("out_size").get<std::size_t>()};
    if (golden.settings.at("bias")) options.bias = golden.folder / "bias.npy";
    check_case(golden, options);
  }
}

TEST_CASE("so do its saved states") {
  for (const Case& golden : cases_with("state.safetensors")) {
    ButterflyOptions options = with_gradients(golden, golden.folder / "state.safetensors");
    options.load.stride = golden.stride();
    check_case(golden, options);
  }
}

TEST_CASE("fft_factors is special.fft") {
  const Case golden = special_case("fft(16)");
  const Sandbox sandbox;
  Factors fft = fft_factors(16);
  CHECK(reference::relative_error(twiddle_of(fft), load(golden.folder / "twiddle_f64.npy")) <
        1e-15);
  CHECK(reference::widen<long double>(fft.layer.input_permutation) ==
        load(golden.folder / "permutation.npy"));
  fft.layer.scalar = Scalar::f64;
  save_factors("fft.safetensors", fft);
  ButterflyOptions options;
  options.weights = fs::absolute("fft.safetensors");
  check_case(golden, options, "dft_output.npy");
}

TEST_CASE("hadamard_factors is special.hadamard") {
  const Case golden = special_case("hadamard(16)");
  const Sandbox sandbox;
  const Factors hadamard = hadamard_factors(16);
  CHECK(twiddle_of(hadamard) == load(golden.folder / "twiddle.npy"));
  save_factors("hadamard.npy", hadamard);
  check_case(golden, with_gradients(golden, fs::absolute("hadamard.npy")));
}

}  // namespace
}  // namespace papilio::tools::testing
