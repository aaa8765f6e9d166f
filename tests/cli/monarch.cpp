#include <nlohmann/json.hpp>

#include "harness.hpp"

namespace papilio::tools::testing {
namespace {

TEST_CASE_FIXTURE(Sandbox, "bench times and checks a Monarch layer in both directions") {
  succeed("papilio bench monarch:f32:16:40 monarch-grad:f32:14:40 --json out.json");
  const auto results = nlohmann::json::parse(read_text("out.json")).at("results");
  REQUIRE(results.size() == 2);
  CHECK(results[0].at("passes") == 3);
  for (const auto& result : results) CHECK(result.at("error") > 0);
}

TEST_CASE_FIXTURE(Sandbox, "explain prints a Monarch layer's passes or source") {
  CHECK(contains(succeed("papilio explain monarch:f32:16:40"), "4 blocks of 4 x 4 by 4 x 40"));
  CHECK(contains(succeed("papilio explain monarch-grad:f32:16:40"), "gradient of the input"));
  CHECK(contains(succeed("papilio explain monarch:f32:16:40 --source"), "monarch_transpose"));
}

}  // namespace
}  // namespace papilio::tools::testing
