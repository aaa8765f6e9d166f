#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("lengths") {
  TEST_CASE("factors up to 13 take one pass") {
    CHECK(check(Engine(), Fft{.shape = {11, 3UL * 5 * 7}}).passes() == 1);
    CHECK(check(invented_gpu(), Fft{.shape = {5, 2UL * 11 * 13}}, odd_offsets).passes() == 1);
  }

  TEST_CASE("a smooth length in several passes needs no more scratch than its data") {
    constexpr std::size_t length = 8UL * 9 * 25;
    const Transform plan = check(tiny_gpu(), Fft{.shape = {3, length}}, {.own_scratch = true});
    CHECK(plan.passes() > 1);
    CHECK(plan.scratch_bytes(Placement::in_place) <= 3 * length * complex_f32.bytes());
  }

  TEST_CASE("primes up to 31 are butterflies of their own") {
    CHECK(check(invented_gpu(), Fft{.shape = {5, 17UL * 31}}).passes() == 1);
  }

  TEST_CASE("a prime after a smooth number, by Rader, with a scale or interleaved batches") {
    CHECK(check(invented_gpu(), Fft{.shape = {5, 257}, .scale = 0.3}).passes() == 1);
    const Engine engine;
    const Fft columns{.shape = {37, 11}, .axes = {0}, .scalar = scalars_of(engine).back()};
    CHECK(check(engine, columns).passes() == 1);
  }

  TEST_CASE("any other prime, by Bluestein in one tile") {
    CHECK(check(invented_gpu(), Fft{.shape = {167, 3}, .axes = {0}, .scale = -2}).passes() == 1);
    CHECK(check(Engine(), Fft{.shape = {11, 2UL * 47}, .norm = Norm::ortho}).passes() == 1);
  }

  TEST_CASE("an awkward factor as one of several passes") {
    CHECK(check(invented_gpu(), Fft{.shape = {37UL * 1024}}, out_of_place).passes() > 1);
  }

  TEST_CASE("Bluestein in several passes") {
    const Fft problem{.shape = {2, 263}, .norm = Norm::forward};
    CHECK(check(tiny_gpu(), problem, {.own_scratch = true}).passes() > 2);
  }

  TEST_CASE("a prime whose square outgrows 32 bits") {
    check(Engine(), Fft{.shape = {65537}}, out_of_place);
  }

  TEST_CASE("small arrays take one pass over all their axes") {
    const Engine engine = invented_gpu(48 << 10);
    CHECK(check(engine, Fft{.shape = {2, 64, 64}, .axes = {1, 2}}).passes() == 1);
    CHECK(check(engine, Fft{.shape = {16, 16, 16}, .axes = {0, 1, 2}}).passes() == 1);
  }

  TEST_CASE("606 x 606") { check(Engine(), Fft{.shape = {606, 606}, .axes = {0, 1}}); }
}

}  // namespace papilio::test
