#include "harness.hpp"
#include "io/npy.hpp"

namespace papilio::tools::testing {
namespace {

TEST_CASE_FIXTURE(Sandbox, "hadamard transforms rows or groups, and keeps float16") {
  const Signal input = save_random("in.npy", {2, 3, 32}, real32);
  succeed("papilio hadamard in.npy out.npy");
  check_array("out.npy", {2, 3, 32}, real32, reference::hadamard(input, 32),
              reference::error_bound(Scalar::f32, 32));

  write_npy_as_half("half.npy", NpyReader("in.npy").read(real32));
  succeed("papilio hadamard half.npy out.npy --group 16 --norm ortho");
  CHECK(NpyReader("out.npy").is_half());
  check_array("out.npy", {2, 3, 32}, real32,
              reference::scaled(reference::hadamard(load("half.npy"), 16), 0.25), 0x1p-11);
}

TEST_CASE_FIXTURE(Sandbox, "butterfly pads, stacks, truncates and adds the bias") {
  const reference::Layer<long double> layer{
      .settings =
          {.in_size = 7, .out_size = 13, .blocks = 2, .stride = Stride::decreasing, .bias = true},
      .twiddle = save_random("twiddle.npy", {2, 2, 3, 4, 2, 2}, real32),
      .bias = save_random("bias.npy", {13}, real32)};
  const Signal input = save_random("in.npy", {2, 5, 7}, real32);
  succeed("papilio butterfly twiddle.npy in.npy out.npy --stride decreasing --bias bias.npy");
  check_array("out.npy", {2, 5, 13}, real32, reference::butterfly(layer, input), 1e-6);
}

TEST_CASE_FIXTURE(Sandbox, "butterfly keeps the input's precision, and is complex if any file is") {
  const reference::Layer<long double> layer{
      .settings = {.in_size = 8},
      .twiddle = save_random("twiddle.npy", {1, 1, 3, 4, 2, 2}, complex64)};
  const Signal input = save_random("in.npy", {8}, real32);
  succeed("papilio butterfly twiddle.npy in.npy out.npy --stride increasing");
  check_array("out.npy", {8}, complex32, reference::butterfly(layer, input), 1e-6);
}

}  // namespace
}  // namespace papilio::tools::testing
