// What tells a right candidate from a wrong one.

#include <limits>

#include <doctest/doctest.h>

#include "faults/driver.hpp"
#include "io/half.hpp"
#include "support/floats.hpp"
#include "tune/arena.hpp"
#include "tune/calls.hpp"
#include "tune/difference.hpp"
#include "tune/rig.hpp"
#include "tune/state.hpp"

namespace papilio::test {
namespace {

using detail::Calls;
using detail::Memory;

template <typename Stored>
double difference(const std::vector<Stored>& actual, const std::vector<Stored>& expected,
                  const detail::Extent& extent, bool checks_gaps = true) {
  return detail::difference(std::as_bytes(std::span(actual)), std::as_bytes(std::span(expected)),
                            extent, checks_gaps);
}

TEST_CASE("one wrong value in a large 16-bit array is found") {
  const Floats values = random_floats(1 << 20);
  const std::vector<io::BrainHalf> expected(values.begin(), values.end());
  std::vector actual = expected;
  actual[12345] = io::BrainHalf(expected[12345] + 0.25);
  CHECK(difference(actual, expected, {{Scalar::bf16}}) >
        detail::tolerance(Fft{.shape = {1024}, .scalar = Scalar::bf16}, Memory::output, 2));
}

TEST_CASE("a value that is not written is found, and so is a gap that is") {
  constexpr float poison = std::numeric_limits<float>::quiet_NaN();
  const detail::Extent gaps{.has_gaps = true};
  const Floats expected{1, poison, 3};
  CHECK(difference(expected, expected, gaps) == 0);
  CHECK(std::isnan(difference(expected, expected, {})));
  CHECK(std::isnan(difference({1, poison, poison}, expected, gaps)));
  CHECK(std::isnan(difference({1, 2, 3}, expected, gaps)));
  CHECK(difference({1, 2, 3}, expected, gaps, /*checks_gaps=*/false) == 0);
}

TEST_CASE("a plan that is slightly wrong disagrees in every kind of call") {
  const Engine engine = test_engine();
  const Transform right = engine.plan(Fft{.shape = {3, 16}});
  const Transform wrong = engine.plan(Fft{.shape = {3, 16}, .scale = 1.00001});
  const auto calls =
      detail::calls_of(state_of(right).problem(), engine.device().limits, Direction::forward);
  REQUIRE(calls.size() == 2);
  detail::Rig rig(state_of(right), calls.front());
  for (const detail::Request& call : calls) {
    CHECK(rig.agrees(state_of(right), call));
    CHECK_FALSE(rig.agrees(state_of(wrong), call));
  }
}

void check_accepted(const auto& problem, Direction direction) {
  const detail::Arena arena =
      detail::arena_of(state_of(test_engine().plan(problem)), {.direction = direction});
  const Tuning tuning{.max_radix = 2};
  REQUIRE(arena.fingerprint(tuning));
  CHECK(arena.fingerprint(tuning) != arena.fingerprint({}));
  const detail::Candidate candidate = arena.build(tuning);
  CHECK(candidate.sample() > 0);
  CHECK(candidate.is_right(Calls::all));
}

TEST_CASE("a right candidate is accepted for each kind of array") {
  const Storage planes{.strides = {10, 1}, .planar = true};
  check_accepted(Fft{.shape = {3, 8}, .input = planes, .output = planes}, Direction::forward);
  check_accepted(Rfft{.shape = {3, 9}, .scalar = Scalar::f16}, Direction::inverse);
  check_accepted(
      Convolution{.shape = {3, 8}, .filter_shape = {1, 8}, .mode = Mode::circular, .complex = true},
      Direction::forward);
  check_accepted(Butterfly{.batch = 3, .in_size = 4, .bias = true}, Direction::backward);
}

TEST_CASE("a candidate that the driver refuses throws, and leaks nothing") {
  const Transform plan = test_engine().plan(Hadamard{.size = 16});
  const auto before = references();
  {
    const detail::Arena arena = detail::arena_of(state_of(plan), {});
    CHECK_FALSE(arena.fingerprint({.lanes = 3}));
    const detail::Candidate untuned = arena.build({});
    const Fault launch(0, 1, "clEnqueueNDRangeKernel");
    CHECK_THROWS_AS(untuned.is_right(Calls::timed), DeviceError);
    CHECK(untuned.is_right(Calls::timed));
  }
  CHECK(references() == before);
}

}  // namespace
}  // namespace papilio::test
