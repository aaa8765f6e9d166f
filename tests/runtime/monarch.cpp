#include <array>
#include <thread>
#include <vector>

#include <boost/compute/user_event.hpp>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

/// A layer that takes every kind of step, and arrays to run it on.
struct SharedMonarch {
  Engine engine = invented_gpu();
  Monarch problem{.batch = 1301, .in_size = 5, .out_size = 3, .bias = true};
  MonarchLayer layer = engine.plan(problem);
  MonarchArrays arrays{engine, problem};
  MonarchWeights weights = arrays.weights();
  compute::command_queue queue = unordered_queue(engine);

  Event forward(cl_command_queue on, const MonarchArrays& own, WaitList wait = {}) const {
    return layer.forward(on, own.weights(), own.in, own.out, wait);
  }
  Event backward(cl_command_queue on, const MonarchArrays& own, WaitList wait = {}) const {
    return layer.backward(on, own.weights(), own.in, own.grad_out, own.gradients(), wait);
  }
};

}  // namespace

TEST_SUITE("monarch") {
  TEST_CASE_FIXTURE(SharedMonarch, "calls wait for their lists, and never share scratch") {
    const std::array queues{queue, unordered_queue(engine)};
    std::vector<MonarchArrays> sets;
    for (unsigned seed = 1; seed <= 4; ++seed) sets.emplace_back(engine, problem, seed);
    compute::user_event gate{compute::context(engine.context())};
    std::vector<Event> calls;
    for (std::size_t i = 0; i < sets.size(); ++i) {
      calls.push_back(forward(queues.at(i % 2), sets[i], {gate.get(), Event()}));
      calls.push_back(backward(queues.at(i % 2), sets[i], {gate.get()}));
    }
    for (const Event& call : calls) CHECK(compute::event(call.first()).status() > CL_RUNNING);
    sets[0].in.write(arrays.in.read());
    gate.set_status(CL_COMPLETE);
    for (const Event& call : calls) call.wait();
    for (const MonarchArrays& set : sets) {
      set.check_output();
      set.check_gradients();
    }
  }

  TEST_CASE_FIXTURE(SharedMonarch, "many threads run one layer") {
    std::vector<std::jthread> threads;
    for (unsigned seed = 1; seed <= 4; ++seed) {
      threads.emplace_back([&, seed] {
        const MonarchArrays own(engine, problem, seed);
        for (int repeat = 0; repeat < 5; ++repeat)
          backward(queue, own, {forward(queue, own)}).wait();
        own.check_output();
        own.check_gradients();
      });
    }
  }

  TEST_CASE_FIXTURE(SharedMonarch, "each gradient alone has the bits that it has among all") {
    backward(queue, arrays).wait();
    const MonarchArrays alone(engine, problem);
    const auto compute_only = [&](Buffer in, MonarchGradients wanted) {
      // A new plan, whose scratch holds nothing from an earlier call.
      engine.plan(problem).backward(queue, weights, in, arrays.grad_out, wanted).wait();
    };
    compute_only({}, {.input = alone.grad_input});
    compute_only(arrays.in, {.first = alone.grad_first});
    compute_only(arrays.in, {.second = alone.grad_second});
    compute_only({}, {.bias = alone.grad_bias});
    CHECK(alone.grad_input.bytes() == arrays.grad_input.bytes());
    CHECK(alone.grad_first.bytes() == arrays.grad_first.bytes());
    CHECK(alone.grad_second.bytes() == arrays.grad_second.bytes());
    CHECK(alone.grad_bias.bytes() == arrays.grad_bias.bytes());
  }

  TEST_CASE_FIXTURE(SharedMonarch, "the input's gradient may replace the input") {
    const MonarchArrays own(engine, problem);
    MonarchGradients gradients = own.gradients();
    gradients.input = own.in;
    layer.backward(queue, weights, own.in, own.grad_out, gradients).wait();
    backward(queue, arrays).wait();
    CHECK(own.in.read() == arrays.grad_input.read());
    CHECK(own.grad_first.bytes() == arrays.grad_first.bytes());
  }

  TEST_CASE_FIXTURE(SharedMonarch, "bad arguments are refused by name") {
    const Buffer in = arrays.in;
    const Buffer out = arrays.out;
    const Buffer grad_out = arrays.grad_out;
    CHECK_REFUSED(layer.forward(nullptr, weights, in, out), "queue is null");
    CHECK_REFUSED(layer.forward(queue, {{}, weights.second, weights.bias}, in, out),
                  "weights.first is a null buffer");
    CHECK_REFUSED(layer.forward(queue, {weights.first, weights.second}, in, out),
                  "weights.bias is a null buffer");
    CHECK_REFUSED(layer.forward(queue, weights, out, in), "in is too small");
    CHECK_REFUSED(layer.forward(queue, weights, in, {in.memory, in.offset + 1}), "overlap");
    CHECK_REFUSED(layer.forward(queue, weights, in, out, {}, weights.bias.memory),
                  "scratch is too small");
    CHECK_REFUSED(layer.backward(queue, weights, {}, grad_out, {.second = arrays.grad_second}),
                  "in is a null buffer");
    CHECK_REFUSED(layer.backward(queue, weights, in, grad_out, {.first = weights.first}),
                  "overlap");
    CHECK_REFUSED(layer.backward(queue, weights, in, grad_out, {}), "gradients");

    problem.bias = false;
    const MonarchLayer unbiased = engine.plan(problem);
    CHECK_REFUSED(unbiased.forward(queue, weights, in, out), "without a bias");
    CHECK_REFUSED(unbiased.backward(queue, {weights.first, weights.second}, in, grad_out,
                                    {.bias = arrays.grad_bias}),
                  "without a bias");
  }

  TEST_CASE("bad settings are refused by name") {
    const MonarchShapes shapes{{2, 3, 4}, {3, 5, 2}};
    CHECK_REFUSED(monarch_shapes({}), "in_size is 0");
    CHECK_REFUSED(monarch_shapes({.batch = 0, .in_size = 8}), "batch is 0");
    CHECK_REFUSED(monarch_shapes({.in_size = 8, .out_size = 0}), "out_size is 0");
    CHECK_REFUSED(monarch_shapes({.in_size = 8, .blocks = 0}), "blocks is 0");
    CHECK_REFUSED(monarch_shapes({.in_size = 8, .scalar = Scalar::bf16}), "f32 or f64");
    CHECK_REFUSED(monarch_shapes({.in_size = 8, .blocks = 2, .shapes = shapes}), "not both");
    CHECK_REFUSED(monarch_shapes({.in_size = 9, .shapes = shapes}), "in_size is 9");
    CHECK_REFUSED(monarch_shapes({.in_size = 8, .out_size = 16, .shapes = shapes}),
                  "out_size is 16");
    CHECK_REFUSED(monarch_shapes({.in_size = 8, .shapes = {{{2, 3, 4}, {3, 5, 3}}}}),
                  "takes 3 x 3");
    CHECK_REFUSED(monarch_shapes({.in_size = 8, .shapes = {{{2, 0, 4}, {3, 5, 0}}}}),
                  "first factor");
    CHECK_REFUSED(monarch_shapes({.in_size = 1UL << 20}), "first factor");
  }

  TEST_CASE("what CLBlast cannot do is refused before it is asked") {
    const Engine engine;
    // Its rows are short, but 2^31 values lie between the factors.
    const MonarchLayer wide = engine.plan(
        Monarch{.batch = 1UL << 21, .in_size = 1, .shapes = {{{1, 1024, 1}, {1, 1, 1024}}}});
    const Tensor factor(engine, real_f32, 1024);
    const Tensor rows(engine, real_f32, 1UL << 21);
    CHECK_THROWS_WITH_AS(wide.forward(engine.queue(), {factor, factor}, rows, rows),
                         doctest::Contains("CLBlast can address only"), Unsupported);
    DeviceLimits limits = engine.device().limits;
    limits.fp64 = false;
    CHECK_THROWS_AS(
        (void)Engine(engine.queue(), limits).plan(Monarch{.in_size = 8, .scalar = Scalar::f64}),
        Unsupported);
  }
}

}  // namespace papilio::test
