#include "runtime/programs.hpp"

#include <array>
#include <locale>
#include <thread>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

constexpr const char* empty_kernel = "kernel void nothing(void) {}";

struct GermanNumbers : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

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

  TEST_CASE("threads plan one problem at the same time") {
    const Engine engine;
    std::array<std::jthread, 5> threads;
    for (auto& thread : threads)
      thread = std::jthread([&] { check(engine, Fft{.shape = {37, 64}}); });
  }

  TEST_CASE("the global locale does not reach the source") {
    const Engine engine;
    const Fft problem{.shape = {37, 2048}, .norm = Norm::ortho};
    const Transform plan = engine.plan(problem);
    const std::string source = plan.source();

    const std::locale german(std::locale::classic(), new GermanNumbers);
    const std::locale previous = std::locale::global(german);
    const std::string german_source = engine.plan(problem).source();
    CHECK(std::locale::global(previous) == german);
    CHECK(german_source == source);
  }
}

}  // namespace papilio::test
