#include <nlohmann/json.hpp>

#include "bench/operations.hpp"
#include "bench/suites.hpp"
#include "bench/trial.hpp"
#include "harness.hpp"

namespace papilio::tools::testing {
namespace {

TEST_CASE_FIXTURE(Sandbox, "devices lists the default device") {
  const std::string name = find_device().name;
  CHECK(contains(succeed("papilio devices --json list.json"), name));
  const auto list = nlohmann::json::parse(read_text("list.json")).at("devices");
  REQUIRE(list.size() == devices().size());
  CHECK(std::ranges::count_if(list, [&](const nlohmann::json& device) {
          return device.at("selected") && device.at("name") == name;
        }) == 1);
}

TEST_CASE_FIXTURE(Sandbox, "explain prints the plan or its source") {
  CHECK(contains(succeed("papilio explain fft:f32:16:40"), "round"));
  CHECK(contains(succeed("papilio explain conv:f32:16:40"), "round"));
  CHECK(contains(succeed("papilio explain butterfly:f32:16:40 --source"), "N_LOCAL_BUTTERFLIES"));
  const std::string backward = succeed("papilio explain butterfly-grad:f32:16:40 --source");
  CHECK(succeed("papilio explain butterfly-step:f32:16:40 --source") ==
        succeed("papilio explain butterfly:f32:16:40 --source") + backward);
}

TEST_CASE_FIXTURE(Sandbox, "bench reports each operation as a table, JSON and a chart") {
  const Outcome outcome = run(
      "papilio bench fft:f32:16:40 ifft:f32:4x8:40 hadamard:f32:16:40 cbutterfly:f32:16:40 "
      "rfft:f16:16:40 irfft:f32:4x6:40 dct2:bf16:16:40 dst1:f32:7:40 "
      "hadamard-signs:bf16:48:40 cbutterfly-grad:f32:16:40 butterfly-step:f16:16:40 "
      "conv:f32:16:40 causal:f16:4x8:40 fir:f32:100:40 fft-window:f32:4x8:40 rfft-window:f16:16:40 "
      "--libraries papilio --json out.json --svg out.svg");
  INFO(outcome.out, outcome.err);
  REQUIRE(outcome.status == 0);
  CHECK_FALSE(contains(outcome.out + outcome.err, "\033"));
  const auto results = nlohmann::json::parse(read_text("out.json")).at("results");
  REQUIRE(results.size() == 16);
  for (const auto& result : results) {
    const std::string name = result.at("case");
    CHECK(contains(outcome.out, name));
    CHECK(contains(read_text("out.svg"), name));
    CHECK(result.at("batch") == 40);
    CHECK(result.at("passes") >= 1);
    for (const char* figure : {"seconds", "copy_seconds", "plan_seconds", "error"}) {
      CHECK(result.at(figure) > 0);
    }
  }
}

TEST_CASE_FIXTURE(Sandbox, "bench shows a butterfly beside the dense product") {
  CHECK(contains(succeed("papilio bench butterfly:f32:16:40 --json out.json"), "speed-up"));
  const auto results = nlohmann::json::parse(read_text("out.json")).at("results");
  REQUIRE(results.size() == 2);
  CHECK(results[1].at("library") == "clblast-dense");
}

TEST_CASE_FIXTURE(Sandbox, "bench checks a training step on more rows than it samples") {
  succeed("papilio bench butterfly-step:f32:16:1000 --json out.json");
  CHECK(nlohmann::json::parse(read_text("out.json")).at("results").at(0).at("error") < 1e-6);
}

TEST_CASE_FIXTURE(Sandbox, "bench fails when papilio cannot run a case") {
  check_refusal("papilio bench fft:f32:1024:1000000000 --json out.json", 1, "device's limit");
  CHECK_FALSE(std::filesystem::exists("out.json"));
}

/// papilio on all but the last `Skipped` rows, which stops working after `Runs` executions.
template <std::size_t Skipped, int Runs>
class FaultyJob final : public Job {
 public:
  using Job::Job;

  void plan() override {
    Case fewer = work();
    fewer.batch -= Skipped;
    bound_ = fewer.operation->plan(Engine(testbed().queue()), fewer, weights());
  }
  void enqueue() override {
    if (runs_++ < Runs) bound_->enqueue(testbed().queue(), testbed().input(), testbed().output());
  }

 private:
  std::optional<BoundPlan> bound_;
  int runs_ = 0;
};

TEST_CASE("a wrong output gets no figures, even after a right one in the same buffer") {
  Testbed testbed(find_device());
  const Case work = parse_case("hadamard:f32:16:1000");
  Trial trial(testbed, work);
  const auto run_job = [&](auto start) {
    Library library = papilio_library();
    library.start = start;
    return trial.run(library, work.batch);
  };
  CHECK(run_job(make_job<FaultyJob<0, 1000>>).figures.has_value());
  CHECK(contains(run_job(make_job<FaultyJob<1, 1000>>).failure, "wrong output"));
  CHECK(contains(run_job(make_job<FaultyJob<0, 1>>).failure, "wrong output"));
}

TEST_CASE("a device without f64 refuses such a case, and its suites have none") {
  Device device = find_device();
  device.limits.fp64 = false;
  Testbed testbed(device);
  const Case work = parse_case("fft:f64:16:1");
  CHECK(contains(Trial(testbed, work).run(papilio_library(), 1).failure, "no f64"));
  for (const Suite suite : {Suite::quick, Suite::full, Suite::small, Suite::random}) {
    CHECK(std::ranges::count(suite_cases(suite, device), Scalar::f64, &Case::scalar) == 0);
  }
}

TEST_CASE("the random suite has 60 cases, which its seed decides") {
  const auto names = [](unsigned seed) {
    std::vector<std::string> drawn;
    for (const Case& work :
         suite_cases(Suite::random,
                     {.name = {}, .platform = {}, .driver = {}, .limits = {.fp64 = true}}, seed))
      drawn.push_back(work.name);
    return drawn;
  };
  CHECK(names(1).size() == 60);
  CHECK(names(1) == names(1));
  CHECK(names(1) != names(2));
}

TEST_CASE_FIXTURE(Sandbox, "a list of cases runs none of them") {
  const std::string list = succeed("papilio bench fft:f32:8:in-place --suite quick --list");
  CHECK(list.starts_with("fft:f32:8:in-place\nfft:f32:256\n"));
}

}  // namespace
}  // namespace papilio::tools::testing
