#include "support/checks.hpp"
#include "support/devices.hpp"
#include "support/random_problems.hpp"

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

  TEST_CASE("groups along an axis that is not the last") {
    check(Engine(),
          Butterfly{
              .batch = 2, .in_size = 24, .out_size = 70, .bias = true, .groups = 3, .columns = 49},
          odd_offsets);
    check(invented_gpu(),
          Butterfly{.batch = 5, .in_size = 64, .complex = true, .groups = 9, .columns = 2});
  }

  TEST_CASE("a width beyond the input's") {
    check(invented_gpu(), Butterfly{.batch = 9, .in_size = 12, .blocks = 2, .width = 64});
  }

  TEST_CASE("transposed and conjugated stacks") {
    check(Engine(), Butterfly{.batch = 9,
                              .in_size = 30,
                              .out_size = 50,
                              .blocks = 2,
                              .complex = true,
                              .transpose = true});
    check(invented_gpu(),
          Butterfly{.batch = 9, .in_size = 128, .complex = true, .bias = true, .conjugate = true});
  }

  TEST_CASE("a complex layer between real arrays, with permutations") {
    Dice dice(1);
    check(Engine(), Butterfly{.batch = 9,
                              .in_size = 64,
                              .complex = true,
                              .bias = true,
                              .real_input = true,
                              .real_output = true,
                              .input_permutation = dice.permutation(64),
                              .output_permutation = dice.permutation(64)});
  }

  TEST_CASE("16-bit data") {
    check(Engine(), Butterfly{.batch = 9, .in_size = 61, .scalar = Scalar::bf16, .bias = true},
          odd_offsets);
    check(tiny_gpu(),
          Butterfly{.batch = 3, .in_size = 512, .scalar = Scalar::f16, .complex = true});
  }

  TEST_CASE("one layer runs with several sets of weights") {
    const Butterfly problem{.batch = 37, .in_size = 256};
    const LayerRig rig(invented_gpu(), problem);
    for (const unsigned seed : {2, 3}) {
      const HostLayer parameters = random_layer(problem, seed);
      CHECK(reference::relative_error(rig.forward(parameters, rig.input()),
                                      reference::butterfly(parameters, rig.input())) <=
            reference::error_bound(problem));
    }
  }
}

}  // namespace papilio::test
