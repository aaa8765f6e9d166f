#include <array>
#include <vector>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("butterfly") {
  TEST_CASE("real and complex, in both stride orders") {
    for (const Engine& engine : {Engine(), invented_gpu()}) {
      check(engine, Butterfly{.batch = 37, .in_size = 256});
      check(engine,
            Butterfly{.batch = 37, .in_size = 32, .stride = Stride::decreasing, .complex = true},
            odd_offsets);
    }
  }

  TEST_CASE("the smallest layer") { check(Engine(), Butterfly{.in_size = 2, .bias = true}); }

  TEST_CASE("blocks alternate their stride order") {
    const Engine engine = invented_gpu();
    check(engine, Butterfly{.batch = 5, .in_size = 64, .blocks = 2, .complex = true});
    check(engine, Butterfly{.batch = 5,
                            .in_size = 16,
                            .blocks = 3,
                            .stride = Stride::decreasing,
                            .scalar = scalars_of(engine).back()});
  }

  TEST_CASE("padding, stacks, truncation and bias") {
    for (const Engine& engine : {Engine(), invented_gpu()}) {
      check(engine,
            Butterfly{.batch = 19, .in_size = 27, .out_size = 75, .blocks = 2, .bias = true},
            odd_offsets);
      check(engine,
            Butterfly{.batch = 19, .in_size = 50, .out_size = 3, .complex = true, .bias = true});
    }
  }

  TEST_CASE("rows that outgrow local memory") {
    const Engine engine = tiny_gpu();
    const Butterfly square{.batch = 3, .in_size = 1024, .stride = Stride::decreasing};
    const Butterfly ragged{
        .batch = 3, .in_size = 300, .out_size = 700, .blocks = 2, .complex = true, .bias = true};
    CHECK(check(engine, square).passes() > 1);
    CHECK(check(engine, ragged, odd_offsets).passes() > 1);
    CHECK(check(invented_cpu(32, 4 << 10), Butterfly{.batch = 9, .in_size = 2000, .bias = true})
              .passes() > 1);
  }

  TEST_CASE("one layer runs with several sets of weights") {
    const Engine engine = invented_gpu();
    const Butterfly problem{.batch = 37, .in_size = 256};
    const Layer layer = engine.plan(problem);
    const std::array parameters{random_layer(problem, 1), random_layer(problem, 2)};

    GuardedArray twiddle(engine, real_f32, parameters[0].twiddle.size());
    const Values input = random_values(real_f32, problem.batch * problem.in_size);
    const GuardedArray in(engine, real_f32, input);
    const GuardedArray out(engine, real_f32, input.size());
    for (const auto& set : parameters) {
      twiddle.write(set.twiddle);
      layer.forward(engine.queue(), {twiddle}, in, out).wait();
      check_layer_output(out.read(), reference::butterfly(set, input));
    }
  }
}

}  // namespace papilio::test
