#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "harness.hpp"
#include "plan/planner.hpp"
#include "verify/case.hpp"
#include "verify/suites.hpp"

namespace papilio::tools::testing {
namespace {

using verify::Group;

constexpr DeviceLimits large_gpu{.local_bytes = 224 << 10,
                                 .max_group_size = 1024,
                                 .compute_units = 132,
                                 .fp64 = true,
                                 .shared_cache_bytes = 50 << 20};

std::multiset<std::string> cases_of(const std::vector<Group>& groups) {
  std::multiset<std::string> cases;
  for (const Group& group : groups) cases.insert(group.begin(), group.end());
  return cases;
}

nlohmann::json read_json(const char* path) { return nlohmann::json::parse(read_text(path)); }

TEST_CASE_FIXTURE(Sandbox, "verify passes its quick suite, and counts it") {
  const std::size_t cases = std::ranges::count(succeed("papilio verify --list"), '\n');
  const std::string out = succeed("papilio verify --json report.json");
  CHECK(contains(out, fmt::format("{} distinct problems, 0 failed\n", cases)));
  const auto report = read_json("report.json");
  CHECK(report.at("problems") == cases);
  for (const auto& [type, roundoff] : {std::pair{"f32", 6e-8}, {"f16", 5e-4}, {"bf16", 4e-3}}) {
    const auto& worst = report.at("precisions").at(type);
    CHECK(worst.at("worst_error") > roundoff / 4);
    CHECK(worst.at("worst_share") <= 1);
    CHECK(contains(out, worst.at("worst_share_case").get<std::string>()));
  }
}

TEST_CASE_FIXTURE(Sandbox, "a wrong result is printed as a case that fails again") {
  const std::string overflows = "fft:f16:8:513:scale=100000:in-offset=3";
  const Outcome outcome =
      run("papilio verify fft:f16:8:in-offset=3:scale=1e5 ifft:f16:8 --json report.json");
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.out, "2 distinct problems, 1 failed"));
  CHECK(outcome.err.ends_with(fmt::format("\npapilio verify {}\n", overflows)));
  CHECK(read_json("report.json").at("failures").at(0).at("case") == overflows);
  check_refusal(fmt::format("papilio verify {}", overflows), 1, overflows);
}

TEST_CASE_FIXTURE(Sandbox, "a sweep runs its shard, and stops when its time is up") {
  const std::string sweep = "papilio verify --sweep --size 1 --random 0";
  CHECK(contains(succeed(sweep + " --shard 1/2"), "3 distinct problems, 0 failed\n"));
  CHECK(contains(succeed(sweep + " --seconds 1e-12"), "0 failed; 6 not reached\n"));
}

TEST_CASE("verify refuses a bad case before it runs any") {
  for (const auto& [arguments, cause] :
       {std::pair{"fft:f32:8:colour=red", "no setting 'colour'"},
        {"fft:f32:8:norm=sideways", "not one of backward, ortho, forward"},
        {"fft:f32:8:in-place:in-place", "twice"},
        {"fft:f32:8:in-offset=-1", "'-1'"},
        {"fft:f32:8x8:axes=2", "axes"},
        {"fft:f32:8:2:out-strides=1", "strides"},
        {"hadamard:f32:8:axes=0", "no axes"},
        {"dct2:f32:1024:65536", "up to 33554432"},
        {"--sweep --shard 2/2", "--shard"},
        {"--seed 2", "--sweep"}}) {
    const Outcome outcome = run(fmt::format("papilio verify fft:f32:4 {}", arguments));
    INFO(outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, cause));
    CHECK(outcome.out.empty());
  }
}

TEST_CASE("the benchmark's cases are verify's too") {
  for (const auto& [given, spelt_out] :
       {std::pair{"irfft:f64:96x96x96:4", "irfft:f64:96x96x96:4"},
        {"fft:f32:1024", "fft:f32:1024:5"},
        {"rfft-window:f32:64:2", "rfft:f32:64:2:hooks"},
        {"hadamard-signs:bf16:14336:1", "hadamard:bf16:14336:1:signs=14336"},
        {"cbutterfly-step:f32:64:2", "cbutterfly-grad:f32:64:2"},
        {"monarch:f32:64:2", "monarch:f32:64:2"},
        {"dct3:f32:4x6:2:axes=0,2:inverse", "dct3:f32:2x4x6:axes=0,2:inverse"}}) {
    CHECK(text_of(verify::parse_case(given)) == spelt_out);
  }
}

TEST_CASE("the sweep's shards hold each of its cases once, and each reads back as itself") {
  const auto whole = cases_of(verify::sweep_suite({}, large_gpu));
  CHECK(std::set(whole.begin(), whole.end()).size() == whole.size());
  std::multiset<std::string> together;
  for (std::size_t shard = 0; shard < 3; ++shard)
    together.merge(cases_of(verify::sweep_suite({.shard = shard, .shards = 3}, large_gpu)));
  CHECK((together == whole));
  CHECK((cases_of(verify::sweep_suite({.seed = 2}, large_gpu)) != whole));

  for (const std::string& text : whole) CHECK(text_of(verify::read_case(text)) == text);
  for (std::size_t length = 1; length <= 1024; ++length) {
    for (const char* operation : {"fft", "ifft", "rfft", "irfft"}) {
      CHECK(whole.contains(
          fmt::format("{}:f32:{}:{}", operation, length, verify::modest_batch(length))));
    }
  }
  CHECK(std::ranges::none_of(cases_of(verify::sweep_suite({}, {})),
                             [](const std::string& text) { return contains(text, "f64"); }));
}

TEST_CASE("on a large GPU the quick suite has large tiles, and passes that share a launch") {
  bool has_large_tile = false;
  bool has_relay = false;
  for (const std::string& text : cases_of(verify::quick_suite(large_gpu))) {
    const verify::Case work = verify::parse_case(text);
    const Fft* const fft = get_if<Fft>(&work.problem);
    if (fft == nullptr) continue;
    const detail::Schedule schedule = detail::make_schedule(*fft, {large_gpu, work.trial.tuning});
    has_large_tile |= schedule.passes.front().local_bytes > 64 << 10;
    has_relay |= schedule.relay.has_value();
  }
  CHECK(has_large_tile);
  CHECK(has_relay);
}

}  // namespace
}  // namespace papilio::tools::testing
