#include "clfft/rig.hpp"

namespace papilio::test {
namespace {

constexpr clfftLayout interleaved = CLFFT_COMPLEX_INTERLEAVED;
constexpr clfftLayout planar = CLFFT_COMPLEX_PLANAR;
constexpr clfftLayout half = CLFFT_HERMITIAN_INTERLEAVED;
constexpr clfftLayout half_planar = CLFFT_HERMITIAN_PLANAR;
constexpr clfftLayout real = CLFFT_REAL;

/// A real plan must ignore the direction.
void check_both_directions(Session& session, clfftPlanHandle plan, Trial trial) {
  for (const clfftDirection direction : {CLFFT_FORWARD, CLFFT_BACKWARD}) {
    CAPTURE(direction);
    trial.direction = direction;
    check_run(session, plan, trial);
  }
}

void check_trial(const Trial& trial) {
  Session session;
  check_both_directions(session, plan_of(session, trial), trial);
}

void check_there_and_back(Trial trial) {
  check_trial(trial);
  std::swap(trial.input, trial.output);
  check_trial(trial);
}

TEST_SUITE("layouts") {
  TEST_CASE("a default plan is packed, complex and in place") {
    Session session;
    const Side packed{interleaved, {1, 4, 24, 120}};
    check_both_directions(session, session.default_plan({4, 6, 5}),
                          {{4, 6, 5}, 1, packed, packed, CLFFT_INPLACE});
  }

  TEST_CASE("both directions read with the input's layout and write with the output's") {
    check_trial({{12}, 3, {interleaved, {2, 30}}, {planar, {3, 1}}});
  }

  TEST_CASE("planar data in place") {
    const Side side{planar, {1, 10, 64}};
    check_trial({{8, 6}, 2, side, side, CLFFT_INPLACE});
  }

  TEST_CASE("real data in place, with padded rows") {
    check_there_and_back({{10, 4}, 2, {real, {1, 12, 48}}, {half, {1, 6, 24}}, CLFFT_INPLACE});
  }

  TEST_CASE("real data of an odd length, with a planar spectrum") {
    check_there_and_back({{15}, 3, {real, {2, 31}}, {half_planar, {1, 9}}});
  }

  TEST_CASE("double precision, with a default scale that is exact in it") {
    if (!find_device().limits.fp64) return;
    const Side side{interleaved, {1, 21}};
    check_trial({{21}, 2, side, side, CLFFT_OUTOFPLACE, Scalar::f64});
  }

  TEST_CASE("lengths that clFFT lacks") {
    const Side side{interleaved, {1, 37, 629}};
    check_trial({{37, 17}, 1, side, side});
  }

  TEST_CASE("overlapping frames are read in either direction") {
    check_trial({{16}, 5, {interleaved, {1, 4}}, {interleaved, {1, 16}}});
    check_trial({{16}, 5, {half_planar, {1, 4}}, {real, {1, 16}}});
  }

  TEST_CASE("a transposed result") {
    Session session;
    const Side packed{interleaved, {1, 12, 60}};
    Trial trial{{12, 5}, 2, packed, packed, CLFFT_INPLACE};
    const clfftPlanHandle plan = plan_of(session, trial);
    REQUIRE_SUCCESS(clfftSetPlanTransposeResult(plan, CLFFT_TRANSPOSED));
    trial.output.strides = {5, 1, 60};
    check_both_directions(session, plan, trial);
  }

  TEST_CASE("each direction has its own scale") {
    Session session;
    Trial trial{{16}, 1, {interleaved, {1, 16}}, {interleaved, {1, 16}}};
    const clfftPlanHandle plan = plan_of(session, trial);
    REQUIRE_SUCCESS(clfftSetPlanScale(plan, CLFFT_FORWARD, 0.75F));
    REQUIRE_SUCCESS(clfftSetPlanScale(plan, CLFFT_BACKWARD, -3));
    check_run(session, plan, trial, 0.75);
    trial.direction = CLFFT_BACKWARD;
    check_run(session, plan, trial, -3);

    // The layouts pick the scale as well as the direction.
    trial.input.layout = real;
    trial.output.layout = half;
    REQUIRE_SUCCESS(clfftSetLayout(plan, real, half));
    check_run(session, plan, trial, 0.75);
  }
}

}  // namespace
}  // namespace papilio::test
