#include <array>

#include <fmt/format.h>
#include <papilio/device.hpp>

#include "harness.hpp"
#include "io/npy.hpp"
#include "io/output_file.hpp"

namespace papilio::tools::testing {
namespace {

using reference::Basis;
using reference::dft;
using reference::scaled;
using reference::Sign;

double bound32(std::size_t length, Basis basis = Basis::exponential) {
  return reference::error_bound(Scalar::f32, length, basis);
}

/// Rewrites a file in Fortran order, and returns its values in their new row-major places.
Signal turn_to_fortran_order(const std::filesystem::path& path) {
  std::string text = read_text(path);
  write_file(path, {text.replace(text.find("False"), 5, "True ")});
  return load(path);
}

TEST_CASE_FIXTURE(Sandbox, "fft takes the last axis, and may overwrite its input") {
  const Signal input = save_random("a.npy", {3, 37}, complex32);
  CHECK(succeed("papilio fft a.npy a.npy").empty());
  check_array("a.npy", {3, 37}, complex32, dft(input, {3, 37}, {1}), bound32(37));
}

TEST_CASE_FIXTURE(Sandbox, "fft of real input gives the whole spectrum, over several axes") {
  const Shape shape{8, 3, 18};
  const Signal input = save_random("in.npy", shape, real32);
  succeed("papilio fft --axes -1,0 in.npy out.npy --norm ortho");
  check_array("out.npy", shape, complex32, scaled(dft(input, shape, {0, 2}), 1 / 12.0L),
              bound32(144));
}

TEST_CASE_FIXTURE(Sandbox, "fft --inverse of real input is complex") {
  save_random("in.npy", {3, 64}, real32);
  const Signal input = turn_to_fortran_order("in.npy");
  succeed("papilio fft in.npy out.npy --inverse");
  check_array("out.npy", {3, 64}, complex32,
              scaled(dft(input, {3, 64}, {1}, Sign::inverse), 0x1p-6), bound32(64));
}

TEST_CASE_FIXTURE(Sandbox, "integers are computed in the device's best precision") {
  write_file("in.npy", {format_npy_header(Kind::signed_integer, 1, {4}), "\1\2\3\4"});
  succeed("papilio fft in.npy out.npy");
  check_array("out.npy", {4}, find_device().limits.fp64 ? complex64 : complex32,
              {10, {-2, 2}, -2, {-2, -2}}, 0);
}

TEST_CASE_FIXTURE(Sandbox, "rfft halves the last of --axes, and irfft --length undoes it") {
  const Shape shape{9, 2, 4};
  save_random("in.npy", shape, real32);
  const Signal input = turn_to_fortran_order("in.npy");
  succeed("papilio rfft in.npy bins.npy --axes 2,0 --norm forward");
  check_array("bins.npy", {5, 2, 4}, complex32,
              scaled(reference::rfft(input, shape, {2, 0}), 1 / 36.0L), bound32(36));
  succeed("papilio irfft bins.npy out.npy --axes 2,0 --norm forward --length 9");
  check_array("out.npy", shape, real32, input, 2 * bound32(36));
}

TEST_CASE_FIXTURE(Sandbox, "irfft crops or pads the spectrum to --length") {
  constexpr std::size_t rows = 3;
  constexpr std::size_t bins = 5;
  save_random("in.npy", {rows, bins}, complex32);
  const Signal input = turn_to_fortran_order("in.npy");
  for (const auto& [option, length] : std::array<std::pair<const char*, std::size_t>, 3>{
           {{"", 8}, {"--length 5", 5}, {"--length 12", 12}}}) {
    Signal fitted;
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t k = 0; k <= length / 2; ++k)
        fitted.push_back(k < bins ? input[row * bins + k] : 0);
    }
    succeed(fmt::format("papilio irfft in.npy out.npy {}", option));
    check_array("out.npy", {rows, length}, real32,
                scaled(reference::irfft(fitted, {rows, length}, {1}), 1.0L / length),
                bound32(length));
  }
}

TEST_CASE_FIXTURE(Sandbox, "float16 stays float16 where the result is real") {
  const Shape shape{3, 10};
  save_random("in.npy", shape, real32);
  write_npy_as_half("half.npy", NpyReader("in.npy").read(real32));
  const Signal input = load("half.npy");

  succeed("papilio rfft half.npy out.npy");
  check_array("out.npy", {3, 6}, complex32, reference::rfft(input, shape, {1}), bound32(10));
  succeed("papilio dct half.npy out.npy");
  CHECK(NpyReader("out.npy").is_half());
  check_array("out.npy", shape, real32, reference::dct(input, shape, {1}, 2),
              reference::error_bound(Scalar::f16, 10, Basis::cosine_or_sine));
}

TEST_CASE_FIXTURE(Sandbox, "dst takes its type, norm and direction") {
  const Shape shape{6, 5};
  const Signal input = save_random("in.npy", shape, real32);
  succeed("papilio dst in.npy out.npy --type 3 --inverse --norm ortho --axes 0,1");
  check_array("out.npy", shape, real32,
              reference::dst(input, shape, {0, 1}, 3, Norm::ortho, Sign::inverse),
              bound32(30, Basis::cosine_or_sine));
}

TEST_CASE_FIXTURE(Sandbox, "dct transforms both parts of complex input") {
  const Shape shape{3, 8};
  save_random("in.npy", shape, complex32);
  const Signal input = turn_to_fortran_order("in.npy");
  Signal parts;
  for (const auto value : input) parts.insert(parts.end(), {value.real(), value.imag()});
  parts = reference::dct(parts, {3, 8, 2}, {1}, 4);
  Signal expected;
  for (std::size_t i = 0; i < parts.size(); i += 2)
    expected.emplace_back(parts[i].real(), parts[i + 1].real());

  succeed("papilio dct in.npy out.npy --type 4");
  check_array("out.npy", shape, complex32, expected, bound32(8, Basis::cosine_or_sine));
}

}  // namespace
}  // namespace papilio::tools::testing
