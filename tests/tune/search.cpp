// The search, on an invented device and clock.

#include "tune/search.hpp"

#include <atomic>
#include <random>

#include <doctest/doctest.h>

#include <papilio/error.hpp>

namespace papilio::test {
namespace {

using detail::Calls;

constexpr Tuning best{.max_radix = 8, .lanes = 4};

/// A call takes 1 ms by default, and a fifth less for each field that is as in `best`.
struct Invented {
  TuneResult search(double seconds = 1e9, const std::optional<Tuning>& earlier = {}) {
    const detail::Arena arena{.fingerprint = fingerprint,
                              .build = [&](const Tuning& tuning) { return build(tuning); },
                              .seconds_left = [&] { return seconds - now; },
                              .builders = 2};
    return detail::search(arena, detail::knobs_for(Fft{.shape = {64}}, {}, 1), earlier);
  }

  detail::Candidate build(const Tuning& tuning) {
    now += 0.5;
    on_build(tuning);
    return {tuning, [=, this](Calls calls) { return is_right(tuning, calls); },
            [=, this] {
              now += sample_seconds;
              return time(tuning);
            }};
  }

  std::atomic<double> now = 0;
  double sample_seconds = 0.01;
  std::function<std::optional<std::size_t>(const Tuning&)> fingerprint = [](const Tuning& tuning) {
    return tuning.max_radix.value_or(16) * 100 + tuning.lanes.value_or(1);
  };
  std::function<void(const Tuning&)> on_build = [](const Tuning&) {};
  std::function<bool(const Tuning&, Calls)> is_right = [](const Tuning&, Calls) { return true; };
  std::function<double(const Tuning&)> time = [](const Tuning& tuning) {
    return 1e-3 * (tuning.max_radix == best.max_radix ? 0.8 : 1) *
           (tuning.lanes == best.lanes ? 0.8 : 1);
  };
};

TEST_CASE_FIXTURE(Invented, "the search combines the fields that help, and builds nothing twice") {
  const TuneResult result = search();
  CHECK(result.tuning == best);
  CHECK(result.finished);
  CHECK(result.default_seconds == 1e-3);
  CHECK(result.seconds == doctest::Approx(0.64e-3).scale(0));
  CHECK(result.wrong == 0);
  CHECK(result.candidates == 3 + 4 + 3);  // The other radices, the other lanes, the radices again.
}

TEST_CASE_FIXTURE(Invented, "the fastest candidate never wins if anything is amiss with it") {
  const auto is_amiss = [](const Tuning& tuning) { return tuning.lanes == best.lanes; };
  const auto fail = [=](const Tuning& tuning) {
    if (is_amiss(tuning)) throw Unsupported("no");
  };
  std::size_t wrong = 0;
  SUBCASE("it is wrong") {
    is_right = [=](const Tuning& tuning, Calls) { return !is_amiss(tuning); };
    wrong = 1;
  }
  SUBCASE("it is wrong only in a call that is not timed") {
    is_right = [=](const Tuning& tuning, Calls calls) {
      return !is_amiss(tuning) || calls == Calls::timed;
    };
    wrong = 1;
  }
  SUBCASE("the planner refuses it") {
    fingerprint = [=, usual = fingerprint](const Tuning& tuning) {
      return is_amiss(tuning) ? std::nullopt : usual(tuning);
    };
  }
  SUBCASE("it does not build") { on_build = fail; }
  SUBCASE("it does not launch") {
    time = [=, usual = time](const Tuning& tuning) {
      fail(tuning);
      return usual(tuning);
    };
  }
  const TuneResult result = search();
  CHECK(result.tuning == Tuning{.max_radix = 8});
  CHECK(result.wrong == wrong);
}

TEST_CASE_FIXTURE(Invented, "a gain counts only if it exceeds the noise") {
  std::minstd_rand generator;
  const auto with_gain = [&](double gain, double noise) {
    time = [&](const Tuning& tuning) {
      return (tuning.max_radix == 8U ? 1 - gain : 1) +
             std::uniform_real_distribution(0.0, noise)(generator);
    };
    return search().tuning.max_radix;
  };
  CHECK(with_gain(0.05, 0.01) == 8U);
  CHECK_FALSE(with_gain(0.005, 1e-6));
  for (int i = 0; i < 20; ++i) CHECK_FALSE(with_gain(0.02, 0.3));
}

TEST_CASE_FIXTURE(Invented, "a candidate that was lucky at first does not win") {
  int lucky_samples = 6;
  time = [&](const Tuning& tuning) { return tuning.lanes == 2U && lucky_samples-- > 0 ? 0.5 : 1; };
  const TuneResult result = search();
  CHECK(lucky_samples < -10);
  CHECK(result.tuning == Tuning{});
  CHECK(result.seconds == result.default_seconds);
}

TEST_CASE_FIXTURE(Invented, "a device that speeds up over time favours no candidate") {
  time = [speed = 1.0](const Tuning&) mutable { return 1 / (speed *= 1.02); };
  CHECK(search().tuning == Tuning{});
}

TEST_CASE_FIXTURE(Invented, "the time limit covers the last timing too") {
  for (const auto& [seconds, sample] : {std::pair{3.0, 0.01}, {5.0, 0.01}, {70.0, 1.0}}) {
    now = 0;
    sample_seconds = sample;
    const TuneResult result = search(seconds);
    CHECK(now <= seconds);
    CHECK(result.candidates > 0);
    CHECK_FALSE(result.finished);
  }
}

TEST_CASE_FIXTURE(Invented, "without time, only an earlier winner is tried") {
  CHECK(search(0).candidates == 0);
  const TuneResult result = search(0, best);
  CHECK(result.candidates == 1);
  CHECK(result.tuning == best);
  CHECK(search(0, Tuning{.lanes = 2}).tuning == Tuning{});
}

TEST_CASE("the knobs reach every field of a tuning") {
  const auto knobs = detail::knobs_for(Fft{.shape = {1 << 20}}, {}, 2);
  Tuning all;
  for (const detail::Knob& knob : knobs) all = knob(all).front();
  const auto& [a, b, c, d, e, f, g, h, i, j] = all;
  CHECK((a && b && c && d && e && f && g && h && i && j));
  CHECK(all.first_pass == 1024U);
}

}  // namespace
}  // namespace papilio::test
