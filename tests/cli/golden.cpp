// Runs the command line on vectors saved from torch_butterfly. PAPILIO_GOLDEN names a folder with
// one folder per case: case.json, and twiddle, bias, input and output as .npy files.

#include <cstdlib>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "harness.hpp"
#include "io/npy.hpp"

namespace papilio::tools::testing {
namespace {

namespace fs = std::filesystem;

void check_case(const fs::path& folder, Scalar scalar) {
  INFO(folder.string(), " in ", scalar == Scalar::f64 ? 64 : 32, " bits");
  const Sandbox sandbox;
  const auto settings = nlohmann::json::parse(read_text(folder / "case.json"));
  const ElementType type{scalar, settings.at("complex")};
  const std::size_t out_size = settings.at("out_size");
  write_npy("input.npy", NpyReader(folder / "input.npy").read(type));
  fs::create_directory_symlink(folder, "case");

  succeed(fmt::format(
      "papilio butterfly case/twiddle.npy input.npy output.npy --out-size {} --stride {} {}",
      out_size, settings.at("increasing_stride") ? "increasing" : "decreasing",
      settings.at("bias") ? "--bias case/bias.npy" : ""));
  check_array("output.npy", {settings.at("batch"), out_size}, type, load("case/output.npy"),
              scalar == Scalar::f64 ? 1e-14 : 1e-6);
}

TEST_CASE("butterfly gives the outputs of torch_butterfly") {
  const char* const golden = std::getenv("PAPILIO_GOLDEN");
  REQUIRE(golden != nullptr);
  REQUIRE_FALSE(fs::is_empty(golden));
  for (const auto& folder : fs::directory_iterator(fs::absolute(golden))) {
    check_case(folder, Scalar::f32);
    check_case(folder, Scalar::f64);
  }
}

}  // namespace
}  // namespace papilio::tools::testing
