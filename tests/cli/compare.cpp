#include <map>

#include <nlohmann/json.hpp>

#include "harness.hpp"

namespace papilio::tools::testing {
namespace {

TEST_CASE_FIXTURE(Sandbox, "the call on host data is timed on request") {
  succeed(
      "papilio-compare irfft:f32:16:40 dct3:f32:16:40 --libraries papilio-host --json out.json");
  CHECK(nlohmann::json::parse(read_text("out.json")).at("results").size() == 2);
}

TEST_CASE_FIXTURE(Sandbox, "every peer that was found is driven rightly in both directions") {
  const std::string table = succeed(
      "papilio-compare fft:f32:16:40 ifft:f32:4x8:40 rfft:f32:16:40 irfft:f32:4x8:40 "
      "dct3:f32:16:40 --json out.json");
  INFO(table);
  CHECK(nlohmann::json::parse(read_text("out.json")).at("failures").empty());
  CHECK(contains(table, "geometric mean"));
}

TEST_CASE_FIXTURE(Sandbox, "so is every peer and interface in place, and along strided axes") {
  for (const std::string libraries : {"", " --libraries papilio-c,papilio-host"}) {
    const std::string table = succeed(
        "papilio-compare fft:f32:16:40:in-place ifft:f32:4x8:32:strided "
        "fft:f32:16:32:in-place:strided --json out.json" +
        libraries);
    INFO(table);
    const auto report = nlohmann::json::parse(read_text("out.json"));
    CHECK(report.at("failures").empty());
    CHECK(report.at("results").size() >= 6);
  }
}

TEST_CASE_FIXTURE(Sandbox, "the C interface is timed only on request, and is no peer") {
  const std::string table = succeed(
      "papilio-compare ifft:f32:4x8:40 rfft:f32:16:40 dct3:f32:16:40 --libraries papilio,papilio-c "
      "--json out.json");
  CHECK(nlohmann::json::parse(read_text("out.json")).at("results").size() == 6);
  CHECK_FALSE(contains(table, "geometric mean"));
  CHECK_FALSE(contains(succeed("papilio-compare dct3:f32:16:40"), "papilio-c "));
}

TEST_CASE_FIXTURE(Sandbox, "every peer that transforms also convolves, with padding and cropping") {
  const std::string table = succeed(
      "papilio-compare fft:f32:16:3 conv:f32:16:3 causal:f32:3x8:3 fir:f32:960:3 --json out.json");
  INFO(table);
  const auto report = nlohmann::json::parse(read_text("out.json"));
  CHECK(report.at("failures").empty());
  std::map<std::string, int> cases_run;
  for (const auto& result : report.at("results")) {
    ++cases_run[result.at("library")];
    CHECK(result.at("error") < 1e-5);
  }
  CHECK(cases_run.size() > 1);
  for (const auto& library : cases_run) CHECK(library.second == 4);
}

}  // namespace
}  // namespace papilio::tools::testing
