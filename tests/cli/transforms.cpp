#include <cmath>

#include <papilio/device.hpp>

#include "harness.hpp"
#include "io/npy.hpp"
#include "io/output_file.hpp"

namespace papilio::tools::testing {
namespace {

using reference::dft;
using reference::Sign;

double bound32(std::size_t length) {
  return reference::error_bound(reference::unit_roundoff<float>, length);
}

Signal divided(Signal values, long double divisor) {
  for (auto& value : values) value /= divisor;
  return values;
}

TEST_CASE_FIXTURE(Sandbox, "fft takes the last axis, and may overwrite its input") {
  const Signal input = save_random("a.npy", {3, 64}, complex32);
  CHECK(succeed("papilio fft a.npy a.npy").empty());
  check_array("a.npy", {3, 64}, complex32, dft(input, {3, 64}, {1}), bound32(64));
}

TEST_CASE_FIXTURE(Sandbox, "fft of real input gives the whole spectrum, over several axes") {
  const Shape shape{8, 3, 16};
  const Signal input = save_random("in.npy", shape, real32);
  succeed("papilio fft --axes -1,0 in.npy out.npy --norm ortho");
  check_array("out.npy", shape, complex32, divided(dft(input, shape, {0, 2}), std::sqrt(128.0L)),
              bound32(128));
}

TEST_CASE_FIXTURE(Sandbox, "fft --inverse of real input is complex") {
  const Signal input = save_random("in.npy", {3, 64}, real32);
  succeed("papilio fft in.npy out.npy --inverse");
  check_array("out.npy", {3, 64}, complex32, divided(dft(input, {3, 64}, {1}, Sign::inverse), 64),
              bound32(64));
}

TEST_CASE_FIXTURE(Sandbox, "integers are computed in the device's best precision") {
  write_file("in.npy", {format_npy_header(Kind::signed_integer, 1, {4}), "\1\2\3\4"});
  succeed("papilio fft in.npy out.npy");
  check_array("out.npy", {4}, find_device().limits.fp64 ? complex64 : complex32,
              {10, {-2, 2}, -2, {-2, -2}}, 0);
}

TEST_CASE_FIXTURE(Sandbox, "hadamard transforms rows or groups, and keeps float16") {
  const Signal input = save_random("in.npy", {2, 3, 32}, real32);
  succeed("papilio hadamard in.npy out.npy");
  check_array("out.npy", {2, 3, 32}, real32, reference::hadamard(input, 32), bound32(32));

  write_npy_as_half("half.npy", NpyReader("in.npy").read(real32));
  succeed("papilio hadamard half.npy out.npy --group 16 --norm ortho");
  CHECK(NpyReader("out.npy").is_half());
  check_array("out.npy", {2, 3, 32}, real32, divided(reference::hadamard(load("half.npy"), 16), 4),
              0x1p-11);
}

TEST_CASE_FIXTURE(Sandbox, "butterfly pads, stacks, truncates and adds the bias") {
  const reference::Layer<long double> layer{
      .in_size = 7,
      .out_size = 13,
      .blocks = 2,
      .increasing_stride = false,
      .twiddle = save_random("twiddle.npy", {2, 2, 3, 4, 2, 2}, real32),
      .bias = save_random("bias.npy", {13}, real32)};
  const Signal input = save_random("in.npy", {2, 5, 7}, real32);
  succeed("papilio butterfly twiddle.npy in.npy out.npy --stride decreasing --bias bias.npy");
  check_array("out.npy", {2, 5, 13}, real32, reference::butterfly(layer, input), 1e-6);
}

TEST_CASE_FIXTURE(Sandbox, "butterfly keeps the input's precision, and is complex if any file is") {
  const reference::Layer<long double> layer{
      .in_size = 8,
      .out_size = 8,
      .twiddle = save_random("twiddle.npy", {1, 1, 3, 4, 2, 2}, complex64)};
  const Signal input = save_random("in.npy", {8}, real32);
  succeed("papilio butterfly twiddle.npy in.npy out.npy --stride increasing");
  check_array("out.npy", {8}, complex32, reference::butterfly(layer, input), 1e-6);
}

TEST_CASE_FIXTURE(Sandbox, "an output keeps its links and permissions, and may be a pipe") {
  save_random("in.npy", {3, 64}, complex32);
  succeed("echo old >real.npy; chmod 600 real.npy; ln -s real.npy link.npy");
  succeed("papilio fft in.npy link.npy && test -L link.npy");
  CHECK(succeed("stat -c %a real.npy") == "600\n");
  CHECK(succeed("cat in.npy | papilio fft /dev/stdin /dev/stdout | cat") == read_text("real.npy"));
}

}  // namespace
}  // namespace papilio::tools::testing
