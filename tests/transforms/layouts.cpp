#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("layouts") {
  TEST_CASE("rank 8, with batch axes between the others and innermost") {
    check(invented_gpu(), Fft{.shape = {2, 3, 2, 4, 1, 2, 5, 3}, .axes = {1, 3, -2}});
  }

  TEST_CASE("eight transformed axes, and a batch") {
    check(Engine(), Fft{.shape = {3, 2, 2, 3, 2, 2, 2, 2, 2}, .axes = {1, 2, 3, 4, 5, 6, 7, 8}});
  }

  TEST_CASE("an axis of one point changes nothing, whatever its stride") {
    const Engine engine;
    const Storage storage{.strides = {0, 1}};
    const Transform plain = engine.plan(Fft{.shape = {11}});
    const Fft wrapped{.shape = {1, 11}, .axes = {0, 1}, .input = storage, .output = storage};
    CHECK(check(engine, wrapped).passes() == plain.passes());
    check(engine, Fft{.shape = {1, 1400, 100}, .axes = {0, 1, 2}}, out_of_place);
  }

  TEST_CASE("strides hold in several passes") {
    const Engine engine = invented_gpu();
    const Scalar scalar = scalars_of(engine).back();
    CHECK(check(engine, Fft{.shape = {4096, 2}, .axes = {0}, .scalar = scalar}).passes() > 1);
    const Storage columns{.strides = {1, 20}};
    const Fft gapped{.shape = {16, 256}, .scalar = scalar, .input = columns, .output = columns};
    CHECK(check(tiny_gpu(), gapped).passes() > 1);
  }

  TEST_CASE("a permuted output with gaps") {
    check(Engine(), Fft{.shape = {2, 4, 4, 4},
                        .axes = {1, 2, 3},
                        .input = {.strides = {64, 16, 4, 1}},
                        .output = {.strides = {70, 4, 16, 1}}});
  }

  TEST_CASE("planar arrays") {
    const Storage planar{.planar = true};
    check(Engine(), Fft{.shape = {11, 24}, .input = planar}, odd_offsets);
    check(invented_gpu(), Rfft{.shape = {5, 24}, .output = {.strides = {15, 1}, .planar = true}});
    CHECK(check(tiny_gpu(), Fft{.shape = {3, 384}, .input = planar, .output = planar}).passes() >
          1);
  }

  TEST_CASE("an input that overlaps itself runs forward and out of place only") {
    const Engine engine = invented_gpu();
    const Rfft frames{.shape = {2, 9, 16}, .input = {.strides = {0, 4, 1}}};
    const Transform plan = check(engine, frames);
    CHECK(plan.scratch_bytes() == 0);

    const GuardedArray data(engine, define(frames).output, 0);
    const GuardedArray other(engine, real_f32, product(frames.shape));
    CHECK_REFUSED(plan.inverse(engine.queue(), data, other), "strides");
    CHECK_REFUSED(plan.forward(engine.queue(), data, data), "strides");
  }

  TEST_CASE("16-bit storage") {
    check(invented_gpu(), Dct{.shape = {5, 24}, .scalar = Scalar::f16}, odd_offsets);
    check(Engine(), Rfft{.shape = {11, 24}, .scalar = Scalar::bf16}, odd_offsets);
    const Fft long_rows{.shape = {3, 384}, .scalar = Scalar::bf16};
    CHECK(check(tiny_gpu(), long_rows, {.own_scratch = true}).passes() > 1);
  }

  TEST_CASE("sums beyond the range of f16 are scaled before they are stored") {
    const Engine engine = invented_gpu();
    const Rfft problem{
        .shape = {64, 64, 64}, .axes = {0, 1, 2}, .scalar = Scalar::f16, .norm = Norm::forward};
    const Definition definition = define(problem);
    Values volume = random_values(definition.input.type, definition.input.count());
    for (auto& value : volume) value = std::abs(value.real());

    const GuardedArray in(engine, definition.input.type, volume);
    const GuardedArray out(engine, definition.output);
    const Transform plan = engine.plan(problem);
    plan.forward(engine.queue(), in, out).wait();
    CHECK(reference::relative_error(out.read(), definition.apply(volume, Direction::forward)) <=
          definition.error_bound(plan.passes()));
  }

  TEST_CASE("f16 stays finite between passes when one row holds all of the signal") {
    const Engine engine = invented_gpu();
    const Fft problem{
        .shape = {512, 512}, .axes = {0, 1}, .scalar = Scalar::f16, .norm = Norm::ortho};
    const Definition definition = define(problem);
    Values image(definition.input.count());
    std::fill_n(image.begin(), 512, 8000);

    const GuardedArray in(engine, definition.input.type, image);
    const GuardedArray out(engine, definition.output);
    const Transform plan = engine.plan(problem);
    plan.forward(engine.queue(), in, out).wait();
    CHECK(plan.passes() > 1);
    CHECK(reference::relative_error(out.read(), definition.apply(image, Direction::forward)) <=
          definition.error_bound(plan.passes()));
  }

  TEST_CASE("the first and the last pass reorder outer axes, so that one scratch array will do") {
    const Transform plan = check(tiny_gpu(), Rfft{.shape = {96, 160, 62}, .axes = {0, 1, 2}});
    CHECK(plan.passes() > 3);
    CHECK(plan.scratch_bytes() == std::size_t{96} * 160 * 32 * complex_f32.bytes());
  }
}

}  // namespace papilio::test
