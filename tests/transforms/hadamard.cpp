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
}

}  // namespace papilio::test
