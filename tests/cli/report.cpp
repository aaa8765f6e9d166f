#include <nlohmann/json.hpp>

#include "bench/chart.hpp"
#include "bench/json.hpp"
#include "bench/table.hpp"
#include "harness.hpp"

namespace papilio::tools::testing {
namespace {

Result result(std::string_view name, Role role, double copies) {
  return {{name, role, "black", nullptr, nullptr},
          Figures{.batch = 1000, .seconds = copies * 1e-6, .copy_seconds = 1e-6}};
}

Report sample_report() {
  Result refused = result("b", Role::opencl_fft_peer, 1);
  refused.figures.reset();
  refused.failure = "did not run: no plan";
  const Result ours = result("papilio", Role::subject, 2);
  return {{.name = "A&B <script>\"\1\xff", .platform = "", .driver = "", .limits = {}},
          {{parse_case("fft:f32:8"),
            {ours, result("a", Role::opencl_fft_peer, 8), result("b", Role::opencl_fft_peer, 4)}},
           {parse_case("fft:f32:16"), {ours, result("a", Role::opencl_fft_peer, 18), refused}}}};
}

TEST_CASE("speed-ups are geometric means over the cases that both sides got right") {
  CHECK(format_speedups(sample_report()) == R"(
papilio's speed-up, as a geometric mean, over
  a                          6.00x  on 2 cases
  b                          2.00x  on 1 case
  the faster OpenCL peer     4.24x  on 2 cases
)");
}

TEST_CASE("bandwidth counts the input and the output") {
  const CaseResults entry = sample_report().cases[0];
  CHECK(contains(Table({entry.work}).line(entry.work, entry.results[0]), "2.00 µs     64.0"));
}

TEST_CASE("times keep three digits") {
  CHECK(format_seconds(253.4e-6) == "253 µs");
  CHECK(format_seconds(999.9e-6) == "1.00 ms");
  CHECK(format_seconds(14.25) == "14.2 s");
}

TEST_CASE("the chart escapes the device's name and shows failures") {
  const std::string svg = format_svg(sample_report());
  CHECK(contains(svg, R"(>A&#38;B &#60;script&#62;&#34;\x01\xff<)"));
  CHECK(contains(svg, "b: did not run"));
}

TEST_CASE("JSON takes any device name, and keeps failures apart from results") {
  const auto json = nlohmann::json::parse(format_json(sample_report()));
  CHECK(json.at("device") == "A&B <script>\"\1\uFFFD");
  CHECK(json.at("results").size() == 5);
  CHECK(json.at("failures").at(0).at("reason") == "did not run: no plan");
}

}  // namespace
}  // namespace papilio::tools::testing
