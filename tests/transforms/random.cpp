#include "support/checks.hpp"
#include "support/devices.hpp"
#include "support/long_transform.hpp"
#include "support/random_problems.hpp"
#include "support/share.hpp"

namespace papilio::test {

TEST_SUITE("random") {
  TEST_CASE("a sample of lengths") {
    Dice dice(2);
    for (const Engine& engine : {Engine(), invented_gpu(4 << 10)}) {
      check(engine, Fft{.shape = {3, dice.any_length(1024)}}, out_of_place);
      check_long(engine, Rfft{.shape = {dice.smooth_length(1 << 14)}}, out_of_place);
    }
  }

  TEST_CASE("a sample of problems") {
    const Engine engine;
    for (unsigned seed = 0; seed < 8; ++seed) {
      INFO("seed ", seed);
      check_random_problem(engine, seed);
    }
  }
}

TEST_SUITE("fuzz" * doctest::skip()) {
  TEST_CASE("a thousand problems") {
    const Engine engine;
    for (unsigned seed = 1000; seed < 2000; ++seed) {
      INFO("seed ", seed);
      if (takes_next_job()) CHECK_NOTHROW(check_random_problem(engine, seed));
    }
  }
}

}  // namespace papilio::test
