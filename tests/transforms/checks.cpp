// Every other test trusts these checks, so here they are shown a device that is wrong.

#include "support/checks.hpp"

#include <cmath>

#include <fmt/core.h>

#include "support/devices.hpp"

#define CHECK_CAUGHT(call, words) CHECK_THROWS_WITH_AS(call, doctest::Contains(words), Mismatch)

namespace papilio::test {
namespace {

struct Sabotage {
  /// Checks a run after which a zero is written `distance` elements from an array's start.
  void check_with_zero(bool in_output, std::ptrdiff_t distance) const {
    Run run = run_of(engine, plan, definition, Direction::forward);
    run.enqueue = [&, right = run.enqueue](Buffer in, Buffer out, Scratch scratch) {
      Event done = right(in, out, scratch);
      const Buffer& array = in_output ? out : in;
      const std::complex<float> zero;
      compute::command_queue(engine.queue())
          .enqueue_write_buffer(compute::buffer(array.memory),
                                (array.offset + distance) * sizeof(zero), sizeof(zero), &zero);
      return done;
    };
    check_run(engine, run, out_of_place);
  }

  Engine engine;
  Fft problem{.shape = {5, 8}, .output = {.strides = {9, 1}}};
  Definition definition = define(problem);
  Transform plan = engine.plan(problem);
};

}  // namespace

TEST_SUITE("checks") {
  TEST_CASE_FIXTURE(Sabotage, "a wrong value, a stray write and a changed input are caught") {
    CHECK_CAUGHT(check_with_zero(true, 3), "over the bound");
    for (const std::ptrdiff_t before_between_and_after : {-1, 8, 44}) {
      CHECK_CAUGHT(check_with_zero(true, before_between_and_after), "8 bytes were written outside");
    }
    CHECK_CAUGHT(check_with_zero(false, 3), "the input was changed");
    CHECK_CAUGHT(check_error(std::nan(""), 1, "a result"), "over the bound");
  }

  TEST_CASE("each property of a long transform catches what the others miss") {
    const Engine engine;
    const Fft problem{.shape = {3, 64}};
    const auto check_with = [&](Direction direction, const char* result) {
      const Hook hook{fmt::format("float2 spoil(float2 x, ulong i) {{ return {}; }}", result),
                      "spoil"};
      const Transform plan = engine.plan(problem, Hooks{.load = hook});
      check_properties(engine, plan, problem, direction, out_of_place);
    };
    CHECK_CAUGHT(check_with(Direction::forward, "x * 1.00001f"), "an impulse");
    CHECK_CAUGHT(check_with(Direction::forward, "i == 7 ? -x : x"), "shifted noise");
    CHECK_CAUGHT(check_with(Direction::forward, "x * x * x"), "a sum");
    CHECK_CAUGHT(check_with(Direction::inverse, "i == 7 ? -x : x"), "a round trip");

    const Transform unscaled = engine.plan(Fft{.shape = {3, 64}, .norm = Norm::forward});
    CHECK_CAUGHT(check_properties(engine, unscaled, problem, Direction::inverse, {}), "a tone");
  }
}

}  // namespace papilio::test
