#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("small-devices") {
  TEST_CASE("a GPU with the least that OpenCL promises") {
    const Engine engine = invented_gpu();
    for (const std::size_t length : {2, 32, 256, 2048}) {
      CHECK(check(engine, Fft{.shape = {19, length}}).passes() == 1);
    }
    check(engine, Fft{.shape = {19, 512}, .scalar = scalars_of(engine).back()});
  }

  TEST_CASE("1 KiB of local memory takes a transform from one pass to several") {
    const Engine engine = tiny_gpu();
    CHECK(check(engine, Fft{.shape = {3, 64}}).passes() == 1);
    check(engine, Fft{.shape = {3, 128}});
    check(engine, Fft{.shape = {3, 256}});
    CHECK(check(engine, Fft{.shape = {3, 1 << 17}}).passes() > 2);
  }

  TEST_CASE("several passes along an axis that is not the last, and along two axes") {
    const Engine engine = tiny_gpu();
    CHECK(check(engine, Fft{.shape = {2, 512, 3}, .axes = {1}}).passes() > 1);
    CHECK(check(engine, Fft{.shape = {32, 512}, .axes = {0, 1}}).passes() > 1);
  }

  TEST_CASE("work-group limits of one, and of no power of two") {
    for (const std::size_t group_size : {1, 96}) {
      const Engine engine = invented_gpu(4 << 10, group_size);
      check(engine, Fft{.shape = {7, 256}});
      check(engine, Hadamard{.batch = 7, .size = 128});
      check(engine, Butterfly{.batch = 7, .in_size = 64});
    }
  }

  TEST_CASE("lanes of every width") {
    for (const std::size_t vector_bytes : {16, 32, 64}) {
      const Engine engine = invented_cpu(vector_bytes);
      check(engine, Fft{.shape = {21, 128}}, odd_offsets);
      check(engine, Hadamard{.batch = 21, .size = 32, .scalar = scalars_of(engine).back()});
    }
  }

  TEST_CASE("lanes across the columns of a transform with several passes") {
    CHECK(check(invented_cpu(32, 4 << 10), Fft{.shape = {3, 4096}}, odd_offsets).passes() > 1);
  }

  TEST_CASE("columns that leave the last vector of lanes partly empty") {
    check(invented_cpu(64), Fft{.shape = {12, 21}, .axes = {0}}, odd_offsets);
    check(invented_cpu(32), Fft{.shape = {2, 47, 5}, .axes = {1}, .scalar = Scalar::f16});
  }

  TEST_CASE("lanes that a view turns round, and lanes along a long prime's filter") {
    const Engine engine = invented_cpu(32, 4 << 10);
    const Trial in_two{.tuning = {.first_pass = 64}};
    CHECK(check(engine, Rfft{.shape = {1024}}, in_two).passes() == 2);
    CHECK(check(engine, Dst{.shape = {64UL * 15}}, in_two).passes() == 2);
    CHECK(check(engine, Dct{.shape = {513}, .type = 1}, in_two).passes() == 2);
    CHECK(!contains(check(engine, Fft{.shape = {1021}}).explain(), "lanes 1,"));
  }

  TEST_CASE("tuning does not change the answer") {
    check(invented_gpu(), Fft{.shape = {19, 64}}, {.tuning = {.max_radix = 2}});
    check(invented_gpu(), Fft{.shape = {19, 64}},
          {.tuning = {.max_radix = 4, .values_per_item = 16}});
    check(invented_cpu(32), Fft{.shape = {19, 64}},
          {.tuning = {.lanes = 2, .tile_bytes = 4 << 10}});
  }
}

}  // namespace papilio::test
