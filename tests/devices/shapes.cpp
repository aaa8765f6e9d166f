#include "devices/specimens.hpp"
#include "support/checks.hpp"
#include "support/devices.hpp"
#include "support/embedded.hpp"

#include <clblast.h>

// Every shape of kernel, at sizes that a simulator can run. See the scripts in this folder.

namespace papilio::test {
namespace {

/// So that each kernel takes both its vector path and its checked one.
Trial trial_of(const Specimen& specimen) {
  return {.tuning = specimen.tuning, .in_offset = 0, .out_offset = 1};
}

template <typename Problem>
void check_problem(const Engine& engine, const Problem& problem, const Trial& trial) {
  check(engine, problem, trial);
}

void check_problem(const Engine& engine, const Butterfly& problem, const Trial& trial) {
  check_training(engine, problem, trial);
}

void check_problem(const Engine& engine, const Monarch& problem, const Trial& /*trial*/) {
  check(engine, problem);
  // CLBlast would release its programs at exit, when Oclgrind's own state is already gone.
  CHECK(clblast::ClearCache() == clblast::StatusCode::kSuccess);
}

void check_optimizer(const Engine& engine) {
  const GuardedArray parameters(engine, real_f32, Values{3, -5, 1});
  const GuardedArray gradient(engine, real_f32, Values{4, 8, -4});
  Optimizer optimizer(engine, Sgd{.rate = 0.5, .momentum = 0.5}, real_f32, 3);
  for (int step = 0; step < 2; ++step) optimizer.step(engine.queue(), parameters, gradient).wait();
  CHECK(parameters.read() == Values{-2, -15, 6});
}

void check_shapes(const Engine& engine) {
  for (const Specimen& specimen : specimens(scalars_of(engine).back())) {
    SUBCASE(specimen.name.c_str()) {
      std::visit([&](const auto& problem) { check_problem(engine, problem, trial_of(specimen)); },
                 specimen.problem);
    }
  }
  SUBCASE("hooks") { check_hooked(engine, Rfft{.shape = {5, 64}}, {}, out_of_place); }
  SUBCASE("embedded") { check_embedded(engine, Fft{.shape = {3, 96}}); }
  SUBCASE("optimizer") { check_optimizer(engine); }
}

}  // namespace

TEST_SUITE("shapes" * doctest::skip()) {
  TEST_CASE("gpu") { check_shapes(invented_gpu()); }
  TEST_CASE("cpu") { check_shapes(invented_cpu(32)); }
}

// It would hang on a device that does not start its groups in order.
TEST_CASE("relay" * doctest::test_suite("ordered-groups") * doctest::skip()) {
  const Engine real = invented_gpu();
  DeviceLimits limits = real.device().limits;
  limits.shared_cache_bytes = 1 << 20;
  const Specimen specimen = relay_specimen();
  const Engine engine(real.queue(), limits);
  const Fft& problem = std::get<Fft>(specimen.problem);
  const Transform plan = engine.plan(problem, specimen.tuning);
  REQUIRE(contains(plan.explain(), "in one launch"));
  // One run only, since Oclgrind is slow to report each access that crosses groups.
  check_run(engine, run_of(engine, plan, define(problem), Direction::forward), out_of_place);
}

}  // namespace papilio::test
