#include "support/checks.hpp"
#include "support/devices.hpp"
#include "support/modest_devices.hpp"
#include "support/random_problems.hpp"
#include "support/share.hpp"

namespace papilio::test {
namespace {

void check_seeds(void (*check_random)(const Engine&, unsigned), unsigned first, unsigned end) {
  const Engine engine;
  for (unsigned seed = first; seed < end; ++seed) {
    INFO("seed ", seed);
    if (takes_next_job()) CHECK_NOTHROW(check_random(engine, seed));
  }
}

}  // namespace

TEST_SUITE("random") {
  TEST_CASE("a sample of lengths") {
    Dice dice(2);
    for (const Engine& engine : {Engine(), invented_gpu(4 << 10)}) {
      check(engine, Fft{.shape = {3, dice.any_length(1024)}}, out_of_place);
      check_long(engine, Rfft{.shape = {dice.smooth_length(1 << 14)}}, out_of_place);
    }
  }

  TEST_CASE("each kind of problem on each modest device") {
    for (const auto check_random : {check_random_problem, check_random_layer, check_random_hadamard,
                                    check_random_convolution}) {
      check_seeds(check_random, 0, modest_devices.size());
    }
  }

  TEST_CASE("each kind of problem with hooks") {
    check_seeds(check_random_hooked_problem, 0, 1);
    check_seeds(check_random_hooked_convolution, 2, 3);
    check_seeds(check_random_hooked_layer, 3, 4);
  }
}

TEST_SUITE("fuzz" * doctest::skip()) {
  TEST_CASE("a thousand problems") { check_seeds(check_random_problem, 1000, 2000); }
}

TEST_SUITE("fuzz-layers" * doctest::skip()) {
  TEST_CASE("six hundred layers") { check_seeds(check_random_layer, 1000, 1600); }

  TEST_CASE("three hundred Hadamard transforms") { check_seeds(check_random_hadamard, 1000, 1300); }
}

TEST_SUITE("fuzz-convolutions" * doctest::skip()) {
  TEST_CASE("two hundred convolutions") { check_seeds(check_random_convolution, 1000, 1200); }

  TEST_CASE("fifty convolutions with hooks") {
    check_seeds(check_random_hooked_convolution, 2000, 2050);
  }
}

TEST_SUITE("fuzz-hooks" * doctest::skip()) {
  TEST_CASE("two hundred transforms with hooks") {
    check_seeds(check_random_hooked_problem, 3000, 3200);
  }

  TEST_CASE("fifty layers with hooks") { check_seeds(check_random_hooked_layer, 3000, 3050); }
}

}  // namespace papilio::test
