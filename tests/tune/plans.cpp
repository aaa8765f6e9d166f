// From a search to the plans that follow it. The kernels are real and their times are invented.

#include "faults/driver.hpp"
#include "io/output_file.hpp"
#include "support/floats.hpp"
#include "support/sandbox.hpp"
#include "tune/arena.hpp"
#include "tune/key.hpp"
#include "tune/state.hpp"

namespace papilio::test {
namespace {

constexpr Tuning winner{.max_radix = 4};
const Hadamard problem{.batch = 3, .size = 16};
constexpr std::size_t floats = 3UL * 16;

Engine engine_with(const char* winners) {
  return test_engine(32 << 10, 1 << 30, {.winners = winners});
}

/// Offers only the default and `winner`, whose call takes `seconds` to the default's 1.
TuneResult tune(const Plan& plan, double seconds) {
  const detail::Arena real = detail::arena_of(state_of(plan), {.seconds = 1e9});
  detail::Arena arena = real;
  arena.fingerprint = [&](const Tuning& tuning) {
    return tuning == winner || tuning == Tuning{} ? real.fingerprint(tuning) : std::nullopt;
  };
  arena.build = [&](const Tuning& tuning) {
    detail::Candidate candidate = real.build(tuning);
    candidate.sample = [=] { return tuning == winner ? seconds : 1; };
    return candidate;
  };
  return detail::tune_in(arena, state_of(plan), Direction::forward);
}

struct Tuned : Sandbox {
  std::string remember(const detail::Problem& subject, const Tuning& tuning,
                       Direction direction = Direction::forward) const {
    const std::string key = detail::key_of(engine.device(), subject, direction);
    store.store(key, tuning);
    return store.file_of(key);
  }

  /// Its explanation must give the cause, and the file must stay.
  void check_default(const std::string& file, const char* cause) const {
    const std::string before = read_text(file);
    const Transform plan = engine.plan(problem);
    CHECK(plan.source() == untuned.source());
    CHECK(plan.explain().starts_with("Not tuned"));
    CHECK(plan.explain().find(cause) != std::string::npos);
    CHECK(agree(on_host(plan, floats), on_host(untuned, floats)));
    CHECK(read_text(file) == before);
  }

  Engine engine = engine_with("winners");
  Transform untuned = engine.plan(problem);
  detail::WinnerStore store{"winners"};
};

TEST_CASE_FIXTURE(Tuned,
                  "a winner serves later plans of its problem and direction, and no others") {
  const std::string usual = untuned.source();
  const TuneResult result = tune(untuned, 0.5);
  REQUIRE(result.tuning == winner);
  CHECK(untuned.source() == usual);

  const Transform tuned = engine_with("winners").plan(problem);
  CHECK(tuned.source() == engine.plan(problem, winner).source());
  CHECK(tuned.source() != usual);
  CHECK(tuned.explain().starts_with("Tuned: max_radix=4, from " + result.file));
  CHECK(agree(on_host(tuned, floats), on_host(untuned, floats)));

  CHECK(tuned.source(Direction::inverse) == untuned.source(Direction::inverse));
  CHECK(engine.plan(Hadamard{.batch = 4, .size = 16}).explain().find("uned") == std::string::npos);
  CHECK(engine.plan(problem, Tuning{.lag_bytes = 0}).source() == usual);
  CHECK(engine_with("").plan(problem).source() == usual);
}

TEST_CASE_FIXTURE(Tuned, "tuning again drops a winner that no longer wins") {
  remember(problem, winner);
  CHECK(tune(engine.plan(problem), 0.5).tuning == winner);
  const TuneResult result = tune(engine.plan(problem), 1);
  CHECK(result.tuning == Tuning{});
  CHECK(result.file.empty());
  CHECK(engine.plan(problem).explain() == untuned.explain());
}

TEST_CASE_FIXTURE(Tuned, "with winners off, the search gives its result and writes nothing") {
  const TuneResult result = tune(engine_with("").plan(problem), 0.5);
  CHECK(result.tuning == winner);
  CHECK(result.file.empty());
  CHECK(std::filesystem::is_empty("."));
}

TEST_CASE_FIXTURE(Tuned, "an entry that cannot be used gives the default plan") {
  const std::string file = remember(problem, {.lanes = 3});
  check_default(file, "not a power of two");
  io::write_file(file, {R"({"format": 1, "ke)"});
  check_default(file, "damaged");
  io::write_file(file, {R"({"format": 2})"});
  check_default(file, "format 2");
  CHECK_THROWS_WITH_AS(untuned.tune(), doctest::Contains("format 2"), Unsupported);
}

TEST_CASE_FIXTURE(Tuned, "a winner that no longer builds gives the default plan") {
  for (const Direction direction : {Direction::inverse, Direction::forward}) {
    remember(problem, winner, direction);
    const std::string usual = untuned.source(direction);  // The engine now has its kernel.
    const Fault fault(0, SIZE_MAX, "clBuildProgram", CL_BUILD_PROGRAM_FAILURE);
    const Transform plan = engine.plan(problem);
    CHECK(fault.failures > 0);
    CHECK(plan.explain(direction).starts_with("Not tuned"));
    CHECK(plan.source(direction) == usual);
  }
}

TEST_CASE_FIXTURE(Tuned, "a tuned convolution prepares its filters to match") {
  constexpr std::size_t length = 256;
  const Convolution circular{
      .shape = {3, length}, .filter_shape = {1, length}, .mode = Mode::circular};
  const Convolver usual = engine.plan(circular);
  remember(circular,
           {.max_tile_bytes = 1024});  // This cuts the axis, and so reorders the spectrum.
  const Convolver tuned = engine.plan(circular);
  const Floats taps = random_floats(length, 2);
  CHECK(agree(on_host(tuned, 3 * length, tuned.prepare(taps)),
              on_host(usual, 3 * length, usual.prepare(taps))));
  CHECK_THROWS_WITH_AS(on_host(tuned, 3 * length, usual.prepare(taps)),
                       doctest::Contains("another convolution"), InvalidArgument);
  CHECK_THROWS_WITH_AS(tuned.tune({.direction = Direction::inverse}),
                       doctest::Contains("only forward"), InvalidArgument);
}

TEST_CASE_FIXTURE(Tuned, "a plan with hooks takes no winner, and cannot be tuned") {
  remember(problem, winner);
  const Transform hooked =
      engine.plan(problem, Hooks{.load = {"float same(float z, ulong i) { return z; }", "same"}});
  CHECK_FALSE(hooked.explain().starts_with("Tuned"));
  CHECK_THROWS_WITH_AS(hooked.tune(), doctest::Contains("hooks"), InvalidArgument);
}

TEST_CASE_FIXTURE(Tuned, "a bad time or folder is refused") {
  for (const double seconds : {-1.0, std::nan(""), HUGE_VAL})
    CHECK_THROWS_WITH_AS(untuned.tune({seconds}), doctest::Contains("seconds"), InvalidArgument);
  io::write_file("winners", {"not a folder"});
  CHECK_THROWS_WITH_AS(untuned.tune(), doctest::Contains("cannot keep winners"), Error);
  CHECK(engine.plan(problem).explain() == untuned.explain());
}

}  // namespace
}  // namespace papilio::test
