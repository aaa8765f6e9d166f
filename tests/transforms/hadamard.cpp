#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("hadamard") {
  TEST_CASE("a tile of one row, loaded in vectors through local memory") {
    const Transform plan = check(invented_gpu(), Hadamard{.batch = 3, .size = 1024});
    CHECK(contains(plan.explain(), "input x4 > local"));
  }

  TEST_CASE("short and long rows") {
    const Engine engine;
    for (const std::size_t size : {1, 2, 16, 512, 16384}) {
      check(engine, Hadamard{.batch = 13, .size = size});
    }
  }

  TEST_CASE("each norm, on a GPU") {
    const Engine engine = invented_gpu();
    for (const Norm norm : {Norm::backward, Norm::ortho, Norm::forward}) {
      check(engine, Hadamard{.batch = 13, .size = 2048, .norm = norm}, odd_offsets);
    }
  }

  TEST_CASE("16-bit storage") {
    check(Engine(), Hadamard{.batch = 13, .size = 64, .scalar = Scalar::bf16}, odd_offsets);
    check(tiny_gpu(),
          Hadamard{.batch = 3, .size = 1024, .scalar = Scalar::f16, .norm = Norm::ortho});
  }

  TEST_CASE("rows that outgrow local memory") {
    const Engine engine = tiny_gpu();
    const Hadamard problem{
        .batch = 3, .size = 2048, .scalar = scalars_of(engine).back(), .norm = Norm::ortho};
    CHECK(check(engine, problem).passes() > 1);
  }

  TEST_CASE("groups within a row, with signs for a row or for a group") {
    Dice dice(1);
    check(Engine(),
          Hadamard{.batch = 13, .size = 96, .scale = -0.3, .group = 32, .signs = dice.signs(96)},
          odd_offsets);
    check(invented_gpu(), Hadamard{.batch = 13,
                                   .size = 384,
                                   .scalar = Scalar::bf16,
                                   .norm = Norm::ortho,
                                   .group = 128,
                                   .signs = dice.signs(128)});
  }

  TEST_CASE("widths of K times a power of two") {
    Dice dice(2);
    check(Engine(), Hadamard{.batch = 21, .size = 12});
    check(invented_gpu(), Hadamard{.batch = 5,
                                   .size = 20UL * 64,
                                   .scalar = Scalar::f16,
                                   .norm = Norm::ortho,
                                   .signs = dice.signs(20UL * 64)});
    check(invented_gpu(4 << 10, 96), Hadamard{.batch = 5, .size = 3UL * 28 * 4, .group = 28UL * 4},
          odd_offsets);
  }

  TEST_CASE("the caller's outer matrix") {
    Dice dice(3);
    const Engine engine;
    check(engine, Hadamard{.batch = 5,
                           .size = 40UL * 16,
                           .scalar = scalars_of(engine).back(),
                           .outer = random_outer(dice, 40)});
  }

  TEST_CASE("a matrix whose rows are not orthogonal runs only forward") {
    const Transform plan =
        Engine().plan(Hadamard{.size = 3, .outer = {1, 1, 1, 1, -1, 1, -1, -1, 1}});
    std::vector<float> row{1, 10, 100};
    plan.forward(row, row);
    CHECK(row == std::vector<float>{111, 91, 89});
    CHECK_REFUSED(plan.inverse(row, row), "not orthogonal");
  }

  TEST_CASE("signs and an outer matrix in several passes") {
    Dice dice(4);
    const Hadamard problem{.batch = 3, .size = 12UL * 128, .signs = dice.signs(12UL * 128)};
    CHECK(check(tiny_gpu(), problem, {.own_scratch = true}).passes() > 1);
  }

  TEST_CASE("bad settings are named") {
    const Engine engine;
    CHECK_REFUSED(engine.plan(Hadamard{.size = 6}), "outer");
    CHECK_REFUSED(engine.plan(Hadamard{.size = 8, .group = 0}), "group");
    CHECK_REFUSED(engine.plan(Hadamard{.size = 12, .group = 8}), "group");
    CHECK_REFUSED(engine.plan(Hadamard{.size = 4, .signs = {1, 1, 1}}), "signs");
    CHECK_REFUSED(engine.plan(Hadamard{.size = 2, .signs = {1, 0}}), "signs");
    CHECK_REFUSED(engine.plan(Hadamard{.size = 4, .outer = {1, 1, 1}}), "outer");
    CHECK_REFUSED(engine.plan(Hadamard{.size = 4, .outer = {1, 1, 1, 2}}), "outer");
    CHECK_REFUSED(engine.plan(Hadamard{.size = 36, .outer = hadamard_matrix(12)}), "outer");
    CHECK_REFUSED(engine.plan(Hadamard{.size = 8, .outer = hadamard_matrix(12)}), "outer");
  }
}

}  // namespace papilio::test
