#include "runtime/programs.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <locale>
#include <thread>

#include "runtime/pipeline.hpp"
#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

constexpr const char* empty_kernel = "kernel void nothing(void) {}";

}  // namespace

TEST_SUITE("runtime") {
  TEST_CASE("threads that ask for one source share a build, which dies with its last user") {
    const Engine engine;
    detail::Programs programs(engine.context(), engine.device().id);
    std::array<std::shared_ptr<const detail::Program>, 5> answers;
    {
      std::vector<std::jthread> threads;
      threads.reserve(answers.size());
      for (auto& answer : answers)
        threads.emplace_back([&] { answer = programs.request(empty_kernel); });
    }
    for (const auto& answer : answers) CHECK(answer->get() == answers[0]->get());

    const std::weak_ptr<const detail::Program> watcher = answers[0];
    answers = {};
    CHECK(watcher.expired());
  }

  TEST_CASE("a failed build reports the compiler's log") {
    const Engine engine;
    detail::Programs programs(engine.context(), engine.device().id);
    const auto program = programs.request("kernel void broken(void) { undeclared_name = 1; }");
    CHECK_THROWS_WITH_AS(program->get(), doctest::Contains("undeclared_name"), DeviceError);
  }

  TEST_CASE("a plan with too large a work-group is made again") {
    const Engine real = invented_gpu(SIZE_MAX, SIZE_MAX);
    DeviceLimits boasted = real.device().limits;
    const std::size_t too_many = 2 * std::bit_floor(boasted.max_group_size);
    boasted.max_group_size = too_many;
    // One work-item for each pair of values.
    const Trial trial{.tuning = {.max_radix = 2, .values_per_item = 2}, .in_place = false};
    const Transform plan =
        check(Engine(real.queue(), boasted), Hadamard{.size = 2 * too_many}, trial);
    CHECK(contains(plan.explain(), "Planned again"));
  }

  TEST_CASE("a plan with too much local memory is made again, but not for ever") {
    Engine::State engine(Engine().queue());
    detail::Tables tables;
    const DeviceLimits promised = engine.capabilities.promised;
    DeviceLimits boasted = promised;
    boasted.local_bytes *= 16;
    boasted.vector_bytes = 0;
    const auto taking = [](std::size_t least_bytes) {
      return [=](const detail::Request& request) {
        auto schedule = detail::make_schedule(Hadamard{.size = 1024}, request);
        schedule.passes.front().local_bytes = std::max(request.limits.local_bytes / 2, least_bytes);
        return schedule;
      };
    };
    const auto pipeline = detail::build_pipeline(engine, tables, taking(0), {.limits = boasted});
    CHECK(pipeline->schedule.passes.front().local_bytes <= promised.local_bytes);
    CHECK_THROWS_AS(detail::build_pipeline(engine, tables, taking(8 * promised.local_bytes),
                                           {.limits = boasted}),
                    DeviceError);
  }

  TEST_CASE("threads plan one problem at the same time") {
    const Engine engine;
    std::array<std::jthread, 5> threads;
    for (auto& thread : threads)
      thread = std::jthread([&] { check(engine, Fft{.shape = {37, 64}}); });
  }
}

// tests/CMakeLists.txt compiles the locale for it.
TEST_CASE("a German locale changes neither the source nor the result" *
          doctest::test_suite("locale") * doctest::skip()) {
  const Fft problem{.shape = {37, 2048}, .norm = Norm::ortho};
  const Transform plain = Engine().plan(problem);
  const std::string source = plain.source();
  const std::string explained = plain.explain();

  const std::locale german("de_DE.UTF-8");
  const std::locale previous = std::locale::global(german);  // It has a name, so C gets it too.
  const Transform plan = check(Engine(), problem, out_of_place);
  CHECK(plan.source() == source);
  CHECK(plan.explain() == explained);
  CHECK(std::to_string(0.5) == "0,500000");
  CHECK(std::locale::global(previous) == german);
}

}  // namespace papilio::test
