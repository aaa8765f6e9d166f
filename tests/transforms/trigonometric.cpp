#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("trigonometric") {
  // One tile holds both axes, so one kernel covers an odd and an even length.
  TEST_CASE("every type, at an odd and an even length") {
    const Engine engine = invented_gpu();
    for (const int type : {1, 2, 3, 4}) {
      // Under `ortho` the end points have weights of their own. The other two only move a factor.
      for (const Norm norm : {Norm::ortho, type % 2 == 0 ? Norm::backward : Norm::forward}) {
        check(engine, Dct{.shape = {3, 5, 12}, .axes = {1, 2}, .type = type, .norm = norm});
        check(engine, Dst{.shape = {3, 8, 7}, .axes = {1, 2}, .type = type, .norm = norm},
              odd_offsets);
      }
    }
  }

  TEST_CASE("one and two points") {
    const Engine engine = invented_gpu();
    check(engine, Dct{.shape = {9, 2}, .type = 1, .norm = Norm::ortho});
    check(engine, Dct{.shape = {9, 1, 2}, .axes = {1, 2}, .type = 2, .norm = Norm::ortho});
    check(engine, Dst{.shape = {9, 1, 2}, .axes = {1, 2}, .type = 1, .norm = Norm::forward});
    check(engine, Dst{.shape = {9, 2, 1}, .axes = {1, 2}, .type = 4});
  }

  TEST_CASE("prime lengths, in lanes") {
    const Engine engine = invented_cpu(32);
    check(engine, Dct{.shape = {11, 37}, .norm = Norm::ortho, .scale = 3});
    check(engine,
          Dst{.shape = {47, 11}, .axes = {0}, .type = 3, .scalar = scalars_of(engine).back()});
  }

  TEST_CASE("several passes") {
    const Engine engine = tiny_gpu();
    CHECK(check(engine, Dct{.shape = {3, 600}}, {.own_scratch = true}).passes() > 1);
    CHECK(check(engine, Dct{.shape = {2, 405}, .type = 4}, out_of_place).passes() > 1);
    CHECK(check(engine, Dst{.shape = {511, 2}, .axes = {0}, .type = 1}, out_of_place).passes() > 1);
    CHECK(
        check(engine, Dct{.shape = {1681}, .type = 1, .norm = Norm::ortho}, out_of_place).passes() >
        2);
  }
}

}  // namespace papilio::test
