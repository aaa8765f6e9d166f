#include <nlohmann/json.hpp>

#include "harness.hpp"

namespace papilio::tools::testing {
namespace {

TEST_CASE_FIXTURE(Sandbox, "every peer that was found is driven rightly in both directions") {
  const std::string table = succeed(
      "papilio-compare fft:f32:16:40 ifft:f32:4x8:40 rfft:f32:16:40 irfft:f32:4x8:40 "
      "dct3:f32:16:40 --json out.json");
  INFO(table);
  CHECK(nlohmann::json::parse(read_text("out.json")).at("failures").empty());
  CHECK(contains(table, "geometric mean"));
}

}  // namespace
}  // namespace papilio::tools::testing
