#include <cmath>

#include <fmt/format.h>

#include "harness.hpp"
#include "io/npy.hpp"

namespace papilio::tools::testing {
namespace {

void save(const std::filesystem::path& path, const Shape& shape, const Signal& values) {
  const Array array(shape, real64);
  for (std::size_t i = 0; i < values.size(); ++i) {
    array.bytes.as<double>()[i] = static_cast<double>(values[i].real());
  }
  write_npy(path, array);
}

Signal save_identity(std::size_t size) {
  Signal identity(size * size);
  for (std::size_t i = 0; i < size; ++i) identity[i * size + i] = 1;
  save("identity.npy", {size, size}, identity);
  return identity;
}

double printed_error(const std::string& text) {
  constexpr std::string_view label = "relative error: ";
  REQUIRE(contains(text, label));
  return std::stod(text.substr(text.find(label) + label.size()));
}

TEST_CASE_FIXTURE(Sandbox, "butterfly applies a fitted DCT, with its permutation and real part") {
  save("dct.npy", {32, 32}, reference::dct(save_identity(32), {32, 32}, {0}, 2));
  const Signal input = save_random("in.npy", {3, 32}, real64);
  for (const char* weights : {"weights.safetensors", "weights.npy"}) {
    CHECK(printed_error(succeed(fmt::format("papilio fit dct.npy {}", weights))) < 1e-14);
    succeed(fmt::format("papilio butterfly {} in.npy out.npy", weights));
    check_array("out.npy", {3, 32}, real64, reference::dct(input, {3, 32}, {1}, 2), 1e-14);
  }
}

TEST_CASE_FIXTURE(Sandbox, "fit's flags restrict or enlarge the layer") {
  save("dct.npy", {32, 32}, reference::dct(save_identity(32), {32, 32}, {0}, 2));
  CHECK(contains(succeed("papilio fit dct.npy weights --steps 0 --real"), "2, 2), real\n"));
  CHECK(contains(succeed("papilio fit dct.npy weights --steps 0 --no-permutation"),
                 "permutation: none"));
  CHECK(contains(succeed("papilio fit identity.npy weights --complex --width 64"),
                 "32, 2, 2), complex"));
}

TEST_CASE_FIXTURE(Sandbox, "fit prints the error of the weights that it saves") {
  const Signal matrix = save_random("matrix.npy", {21, 13}, complex32);
  const Outcome outcome =
      run("papilio fit matrix.npy weights --blocks 2 --stride decreasing --steps 60 --verbose");
  REQUIRE(outcome.status == 0);
  CHECK(contains(outcome.out, "twiddle: (2, 2, 4, 8, 2, 2), complex\nstride: decreasing\n"));
  CHECK(contains(outcome.err, "step 60: "));

  save_identity(13);
  succeed("papilio butterfly weights identity.npy columns.npy");
  const Signal columns = load("columns.npy");
  Signal fitted;
  for (std::size_t i = 0; i < matrix.size(); ++i)
    fitted.push_back(columns.at(i % 13 * 21 + i / 13));
  CHECK(std::abs(printed_error(outcome.out) / reference::relative_error(fitted, matrix) - 1) <
        1e-3);
}

TEST_CASE_FIXTURE(Sandbox, "fit refuses bad input and leaves the weights as they were") {
  save_identity(4);
  succeed("papilio fit identity.npy weights");
  const std::string before = read_text("weights");
  save_random("vector.npy", {8}, real32);
  save_random("complex.npy", {2, 2}, complex32);
  save("nan.npy", {1, 2}, {1, NAN});
  for (const auto& [arguments, cause] : {std::pair{"vector.npy weights", "(rows, columns)"},
                                         {"nan.npy weights", "NaN"},
                                         {"complex.npy weights --real", "cannot be real"},
                                         {"identity.npy weights --steps -1", "--steps"},
                                         {"identity.npy weights --tolerance nan", "tolerance"},
                                         {"identity.npy weights --width 6", "width"}}) {
    check_refusal(fmt::format("papilio fit {}", arguments), 2, cause);
  }
  CHECK(read_text("weights") == before);
}

}  // namespace
}  // namespace papilio::tools::testing
