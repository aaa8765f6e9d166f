#include <fmt/format.h>

#include "harness.hpp"
#include "io/npy.hpp"
#include "reference/convolution.hpp"

namespace papilio::tools::testing {
namespace {

/// Convolves random files of these types, and expects a result of the type that `problem` has.
void check_convolve(const Convolution& problem, std::string_view options,
                    ElementType input_type = real32, ElementType filter_type = real32) {
  INFO(options);
  const Signal input = save_random("in.npy", problem.shape, input_type);
  const Signal taps = save_random("filter.npy", problem.filter_shape, filter_type);
  succeed(fmt::format("papilio convolve in.npy filter.npy out.npy {}", options));
  check_array("out.npy", reference::convolved_shape(problem), {problem.scalar, problem.complex},
              reference::convolve(problem, input, taps), reference::error_bound(problem));
}

TEST_CASE_FIXTURE(Sandbox, "convolve keeps all of the result along the last axis by default") {
  check_convolve({.shape = {3, 20}, .filter_shape = {1, 6}}, "");
}

TEST_CASE_FIXTURE(Sandbox, "convolve takes a mode, axes and --correlate") {
  Convolution problem{.shape = {12, 5}, .filter_shape = {4, 5}, .axes = {0}};
  for (const auto& [mode, name] :
       {std::pair{Mode::valid, "valid"}, {Mode::causal, "causal"}, {Mode::circular, "circular"}}) {
    problem.mode = mode;
    check_convolve(problem, fmt::format("--axes 0 --mode {}", name));
  }
  problem.axes = {0, 1};
  problem.mode = Mode::same;
  problem.correlate = true;
  check_convolve(problem, "--axes -2,1 --mode same --correlate");
}

TEST_CASE_FIXTURE(Sandbox, "convolve is complex if either file is, in the input's precision") {
  Convolution problem{.shape = {3, 20}, .filter_shape = {1, 6}, .complex = true};
  check_convolve(problem, "", complex32, real32);
  check_convolve(problem, "", real32, complex64);
  problem.scalar = Scalar::f64;
  check_convolve(problem, "", real64, complex32);
}

TEST_CASE_FIXTURE(Sandbox, "convolve keeps float16, and may write over its input") {
  const Convolution problem{.shape = {3, 20}, .filter_shape = {1, 6}};
  save_random("in.npy", problem.shape, real32);
  write_npy_as_half("half.npy", NpyReader("in.npy").read(real32));
  const Signal taps = save_random("filter.npy", problem.filter_shape, real32);
  const Signal expected = reference::convolve(problem, load("half.npy"), taps);
  succeed("papilio convolve half.npy filter.npy half.npy");
  CHECK(NpyReader("half.npy").is_half());
  check_array("half.npy", {3, 25}, real32, expected, 0x1p-11);
}

TEST_CASE_FIXTURE(Sandbox, "convolve says why a filter does not fit") {
  save_random("in.npy", {3, 8}, real32);
  save_random("flat.npy", {4}, real32);
  save_random("two.npy", {2, 4}, real32);
  save_random("long.npy", {1, 9}, real32);
  const auto refuse = [](const char* filter, const char* options, const char* cause) {
    check_refusal(fmt::format("papilio convolve in.npy {} out.npy {}", filter, options), 2, cause);
    CHECK_FALSE(std::filesystem::exists("out.npy"));
  };
  refuse("flat.npy", "", "flat.npy has the shape (4,)");
  refuse("two.npy", "", "filter");
  refuse("long.npy", "--mode circular", "from 1 to 8");
  refuse("long.npy", "--mode wrap", "--mode");
  refuse("long.npy", "--axes 2", "--axes names 2");
  refuse("missing.npy", "", "missing.npy");
}

}  // namespace
}  // namespace papilio::tools::testing
