// Sizes at which other libraries have gone wrong. `papilio verify --sweep` has many more.

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("large") {
  TEST_CASE("a real image of 2942 x 2942, with 32 KiB of local memory") {
    const Engine engine = invented_gpu(32 << 10);
    check_long(engine,
               Rfft{.shape = {2942, 2942}, .axes = {0, 1}, .scalar = scalars_of(engine).back()},
               out_of_place);
  }

  TEST_CASE("1024 columns of 4096 points, in rows of 1028") {
    const Engine engine = invented_gpu();
    const Storage columns{.strides = {1, 1028}};
    const Fft problem{.shape = {1024, 4096},
                      .scalar = scalars_of(engine).back(),
                      .input = columns,
                      .output = columns};
    const Transform plan = engine.plan(problem);
    CHECK(plan.passes() > 1);
    check_direction(engine, plan, define(problem), Direction::forward, out_of_place);
  }

  TEST_CASE("one transform of more than 2^24 points") {
    const Engine engine;
    const Fft problem{.shape = {9 << 21}, .scale = 3};
    check_properties(engine, engine.plan(problem), problem, Direction::forward, out_of_place);
  }

  TEST_CASE("a prime above a million") {
    check_long(Engine(), Fft{.shape = {1'000'003}}, out_of_place);
  }

  TEST_CASE("a convolution that is padded beyond 2048 x 2048") {
    check(Engine(), Convolution{.shape = {2050, 3}, .filter_shape = {3, 2050}, .axes = {0, 1}},
          out_of_place);
  }
}

}  // namespace papilio::test
