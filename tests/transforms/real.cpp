#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("real") {
  TEST_CASE("one and two points") {
    for (const std::size_t length : {1, 2}) check(invented_gpu(), Rfft{.shape = {9, length}});
  }

  TEST_CASE("even, odd and prime lengths in one pass") {
    CHECK(check(Engine(), Rfft{.shape = {11, 60}, .scale = 3}, odd_offsets).passes() == 1);
    CHECK(check(invented_gpu(), Rfft{.shape = {7, 47}, .norm = Norm::ortho}).passes() == 1);
  }

  TEST_CASE("even and odd lengths in several passes") {
    const Engine engine = tiny_gpu();
    CHECK(check(engine, padded({.shape = {3, 1200}}), {.own_scratch = true}).passes() > 1);
    CHECK(check(engine, Rfft{.shape = {3, 675}, .norm = Norm::forward}, odd_offsets).passes() > 1);
  }

  TEST_CASE("a real axis in three pieces, around a complex one in two") {
    const Rfft problem{.shape = {1152, 160}, .axes = {1, 0}};
    CHECK(check(tiny_gpu(), problem, {.in_place = false, .own_scratch = true}).passes() > 4);
  }

  TEST_CASE("a long axis with a few channels behind it") {
    const Engine engine = invented_cpu(32, 64 << 10);
    CHECK(check(engine, Rfft{.shape = {16384, 2}, .axes = {0}}, out_of_place).passes() > 1);
    CHECK(check(engine, Dct{.shape = {6000, 3}, .axes = {0}}, out_of_place).passes() > 1);
    check(Engine(), Rfft{.shape = {48000, 2}, .axes = {0}}, out_of_place);
  }

  TEST_CASE("along an axis that is not the last") {
    check(Engine(), padded({.shape = {3, 12, 5}, .axes = {1}}));
    check(invented_gpu(), Rfft{.shape = {9, 2, 4}, .axes = {2, 0}});
  }

  TEST_CASE("vectors stay aligned across rows of odd length") {
    const Engine engine = tiny_gpu();
    check(engine, Rfft{.shape = {4, 131}, .axes = {0}, .scalar = scalars_of(engine).back()},
          out_of_place);
  }

  TEST_CASE("small volumes, dense and padded") {
    const Engine engine = invented_gpu();
    for (const Shape& shape : {Shape{5, 6, 9}, Shape{5, 5, 10}}) {
      const Rfft problem{.shape = shape, .axes = {0, 1, 2}};
      check(engine, problem);
      check(engine, padded(problem));
    }
  }

  TEST_CASE("four axes keep their input in both directions") {
    check(invented_gpu(), Rfft{.shape = {3, 2, 4, 6}, .axes = {0, 1, 2, 3}}, out_of_place);
  }

  TEST_CASE("images with odd rows") {
    check(Engine(), Rfft{.shape = {256, 135}, .axes = {0, 1}}, out_of_place);
    check(invented_gpu(), Rfft{.shape = {256, 243}, .axes = {0, 1}}, out_of_place);
  }

  TEST_CASE("512 x 510 with padded rows") {
    check(invented_gpu(), padded({.shape = {512, 510}, .axes = {0, 1}}));
  }

  TEST_CASE("twice a prime, near the end of local memory") {
    check(invented_gpu(32 << 10), Rfft{.shape = {2988}}, out_of_place);
    const Engine engine = invented_gpu(2 << 10);
    check(engine, Rfft{.shape = {74, 74}, .axes = {0, 1}, .scalar = scalars_of(engine).back()},
          out_of_place);
  }

  TEST_CASE("the inverse ignores the imaginary parts of the first and the middle bin") {
    const Engine engine = invented_gpu();
    for (const std::size_t length : {8, 8192}) {
      const Rfft problem{.shape = {length}};
      Values spectrum = random_values(complex_f32, length / 2 + 1);
      spectrum.front().imag(0);
      spectrum.back().imag(0);
      const Values expected = define(problem).apply(spectrum, Direction::inverse);
      spectrum.front().imag(1e9);
      spectrum.back().imag(-1e9);

      const GuardedArray in(engine, complex_f32, spectrum);
      const GuardedArray out(engine, real_f32, length);
      engine.plan(problem).inverse(engine.queue(), in, out).wait();
      CHECK(reference::relative_error(out.read(), expected) <=
            reference::error_bound(Scalar::f32, length));
    }
  }

  TEST_CASE("a real and a complex plan of one length keep their own tables") {
    const Engine engine;
    const Rfft real{.shape = {37, 64}};
    const Fft complex{.shape = {37, 64}};
    const Transform real_plan = engine.plan(real);
    const Transform complex_plan = engine.plan(complex);
    check_plan(engine, real_plan, define(real), out_of_place);
    check_plan(engine, complex_plan, define(complex), out_of_place);
  }
}

}  // namespace papilio::test
