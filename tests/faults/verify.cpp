#include "verify/verify.hpp"

#include <nlohmann/json.hpp>

#include "faults/driver.hpp"
#include "support/sandbox.hpp"

namespace papilio::test {
namespace {

/// Runs three cases that pass but for a fault, and returns the error and the report.
std::pair<std::string, nlohmann::json> verify_three() {
  verify::Options options;
  options.cases = {"fft:f32:2:1", "fft:f32:2:2", "fft:f32:2:3"};
  options.json = "report.json";
  std::string message;
  try {
    verify::run_verify("", options);
  } catch (const Error& error) {
    message = error.what();
  }
  return {message, nlohmann::json::parse(read_text("report.json"))};
}

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "verify stops at the case that loses the device") {
  const Fault fault(0, SIZE_MAX, "clEnqueueReadBuffer");
  const auto [message, report] = verify_three();
  CHECK(message.starts_with("the device was lost in fft:f32:2:1, which left 2 of the cases not"));
  CHECK(message.ends_with("again\npapilio verify fft:f32:2:1"));
  CHECK(report.at("lost_device_in") == "fft:f32:2:1");
  CHECK(report.at("problems") == 1);
  CHECK(report.at("not_reached") == 2);
}

TEST_CASE_FIXTURE(Sandbox, "verify goes on after a fault that the device survives") {
  const Fault fault(0, 1, "clEnqueueReadBuffer");
  const auto [message, report] = verify_three();
  CHECK(message.starts_with("these cases failed"));
  CHECK(report.at("lost_device_in").is_null());
  CHECK(report.at("problems") == 3);
  CHECK(report.at("failures").size() == 1);
}

}  // namespace papilio::test
