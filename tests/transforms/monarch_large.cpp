#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("large-monarch" * doctest::skip()) {
  TEST_CASE("every type, on this device's own limits") {
    const Engine engine;
    for (const Scalar scalar : scalars_of(engine)) {
      for (const bool complex : {false, true}) {
        for (const std::size_t batch : {1, 256, 2100}) {
          check(engine, Monarch{.batch = batch,
                                .in_size = 301,
                                .out_size = 530,
                                .scalar = scalar,
                                .complex = complex,
                                .bias = true});
        }
        check(engine, Monarch{.batch = 1000,
                              .in_size = 1024,
                              .blocks = 32,
                              .scalar = scalar,
                              .complex = complex});
      }
    }
  }

  TEST_CASE("blocks of up to 2048 a side") {
    const Engine engine;
    for (const std::size_t side : {768, 2048}) {
      check_exactly(engine, Monarch{.batch = 2304, .in_size = 2 * side, .blocks = 2, .bias = true});
    }
    check_exactly(
        engine,
        Monarch{.batch = 2049, .in_size = 4093, .out_size = 4001, .blocks = 2, .bias = true});
    for (const bool complex : {false, true}) {
      check_exactly(engine, Monarch{.batch = 2304,
                                    .in_size = 4096,
                                    .blocks = 2,
                                    .scalar = scalars_of(engine).back(),
                                    .complex = complex});
    }
  }

  TEST_CASE("an array may end at the last element that CLBlast can address, but no later") {
    const Engine engine;
    constexpr std::size_t elements = 1UL << 31;
    if (engine.device().limits.max_allocation_bytes < elements * sizeof(float)) {
      MESSAGE("this device has no buffer that long");
      return;
    }
    const MonarchArrays arrays(engine, Monarch{.batch = 8, .in_size = 16});
    const MonarchLayer layer = engine.plan(arrays.problem);
    const compute::buffer far(compute::context(engine.context()), elements * sizeof(float));
    const Buffer in = arrays.in;
    const std::size_t last = elements - 1 - 128;
    compute::command_queue(engine.queue())
        .enqueue_copy_buffer(compute::buffer(in.memory), far, in.offset * sizeof(float),
                             last * sizeof(float), 128 * sizeof(float));
    layer.forward(engine.queue(), arrays.weights(), {far.get(), last}, arrays.out).wait();
    arrays.check_output();
    CHECK_REFUSED(
        layer.forward(engine.queue(), arrays.weights(), {far.get(), last + 1}, arrays.out),
        "pass a sub-buffer");
  }

  TEST_CASE("more rows or blocks than 16 bits count in a grid") {
    const Engine engine;
    check_exactly(engine, Monarch{.batch = 3'000'000, .in_size = 4, .blocks = 2, .bias = true});
    check_exactly(engine, Monarch{.batch = 3, .in_size = 140'000, .blocks = 70'000});
  }
}

}  // namespace papilio::test
