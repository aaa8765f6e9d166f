#include <algorithm>

#include "harness.hpp"
#include "io/npy.hpp"

namespace papilio::tools::testing {
namespace {

void save_units(const char* path, const Shape& shape, const std::vector<std::int8_t>& units) {
  const Array array(shape, real32);
  std::ranges::copy(units, array.bytes.as<float>().begin());
  write_npy(path, array);
}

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

TEST_CASE_FIXTURE(Sandbox, "hadamard takes signs, a scale and an outer matrix, either way") {
  const Hadamard problem{
      .size = 8, .scale = -0.5, .group = 4, .signs = {1, -1, -1, -1}, .outer = {1, -1, 1, 1}};
  const Signal input = save_random("in.npy", {5, 8}, real32);
  save_units("signs.npy", {1, 4}, problem.signs);
  save_units("outer.npy", {2, 2}, problem.outer);
  const std::string line =
      "papilio hadamard in.npy out.npy --group 4 --signs signs.npy --outer outer.npy --scale -0.5";
  succeed(line);
  check_array("out.npy", {5, 8}, real32, reference::hadamard(problem, input),
              reference::error_bound(problem));
  succeed(line + " --inverse");
  check_array("out.npy", {5, 8}, real32,
              reference::hadamard(problem, input, reference::Sign::inverse),
              reference::error_bound(problem));
}

TEST_CASE_FIXTURE(Sandbox, "hadamard constructs a matrix for a width of K times a power of two") {
  const Hadamard problem{.size = 80, .outer = hadamard_matrix(20)};
  const Signal input = save_random("in.npy", {3, 80}, real32);
  succeed("papilio hadamard in.npy out.npy");
  check_array("out.npy", {3, 80}, real32, reference::hadamard(problem, input),
              reference::error_bound(problem));
}

TEST_CASE_FIXTURE(Sandbox, "hadamard names a file of signs that does not fit") {
  save_random("in.npy", {3, 4}, real32);
  save_random("complex.npy", {4}, complex32);
  save_units("zero.npy", {4}, {1, -1, 0, 1});
  save_units("square.npy", {2, 2}, {1, 1, 1, 2});
  save_units("three.npy", {3, 3}, std::vector<std::int8_t>(9, 1));
  const auto refuse = [](const std::string& options, const char* cause) {
    check_refusal("papilio hadamard in.npy out.npy " + options, 2, cause);
    CHECK_FALSE(std::filesystem::exists("out.npy"));
  };
  refuse("--signs zero.npy", "entry 2 of zero.npy is 0");
  refuse("--signs complex.npy", "complex.npy is complex");
  refuse("--signs square.npy", "a vector of 4 values");
  refuse("--signs missing.npy", "missing.npy");
  refuse("--outer square.npy", "entry 3 of square.npy is 2");
  refuse("--outer zero.npy", "K x K");
  refuse("--outer three.npy", "K * 2^j = 4");
  refuse("--scale nan", "scale");
}

}  // namespace
}  // namespace papilio::tools::testing
