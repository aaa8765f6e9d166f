#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("fft") {
  TEST_CASE("every power of two up to 4096, in a batch that leaves a partial tile") {
    const Engine engine;
    for (std::size_t length = 1; length <= 4096; length *= 2)
      check(engine, Fft{.shape = {37, length}});
  }

  TEST_CASE("double precision") {
    const Engine engine;
    if (!engine.device().limits.fp64) return;
    for (const std::size_t length : {1, 8, 128, 2048}) {
      check(engine, Fft{.shape = {11, length}, .scalar = Scalar::f64});
    }
  }

  TEST_CASE("transforms that outgrow local memory") {
    const Engine engine;
    CHECK(check(engine, Fft{.shape = {1 << 20}}).passes() > 1);
    check(engine, Fft{.shape = {3, 1 << 16}, .scalar = scalars_of(engine).back()});
  }

  TEST_CASE("one row, and many") {
    const Engine engine;
    for (const std::size_t batch : {1, 64, 1001}) check(engine, Fft{.shape = {batch, 64}});
  }

  TEST_CASE("each norm scales the right direction") {
    for (const Norm norm : {Norm::ortho, Norm::forward}) {
      check(Engine(), Fft{.shape = {37, 32}, .norm = norm});
      CHECK(check(tiny_gpu(), Fft{.shape = {3, 512}, .norm = norm}).passes() > 1);
    }
  }

  TEST_CASE("arrays start at any element") {
    const Engine engine;
    check(engine, Fft{.shape = {37, 64}}, {.in_offset = 0, .out_offset = 0});
    check(engine, Fft{.shape = {37, 64}}, odd_offsets);
    check(tiny_gpu(), Fft{.shape = {3, 512}}, odd_offsets);
  }

  TEST_CASE("real input gives the whole spectrum, and the inverse keeps the real part") {
    check(Engine(), Fft{.shape = {37, 64}, .real_input = true}, odd_offsets);
    CHECK(check(tiny_gpu(), Fft{.shape = {3, 512}, .real_input = true}, odd_offsets).passes() > 1);
  }

  TEST_CASE("any axes") {
    for (const Engine& engine : {Engine(), invented_gpu()}) {
      check(engine, Fft{.shape = {3, 16, 32}, .axes = {-2, -1}, .norm = Norm::ortho});
      check(engine, Fft{.shape = {3, 64, 5}, .axes = {1}});
      check(engine, Fft{.shape = {8, 3, 1, 4}, .axes = {3, 0, 2}});
    }
  }
}

}  // namespace papilio::test
