#include <boost/compute/user_event.hpp>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

/// The smallest layer with sound arguments, of which a test may spoil one.
struct SmallLayer {
  Engine engine;
  cl_command_queue queue = engine.queue();
  Layer layer = engine.plan(Butterfly{.in_size = 2, .bias = true});
  Tensor twiddle{engine, std::vector<float>{1, 2, 3, 4}};
  Tensor bias{engine, std::vector<float>{10, 20}};
  Weights weights{twiddle, bias};
  Tensor in{engine, std::vector<float>{5, 6}};
  Tensor out{engine, std::vector<float>{7, 8}};
  Tensor spare{engine, real_f32, 4};
  Tensor small{engine, real_f32, 1};
};

}  // namespace

TEST_SUITE("runtime") {
  TEST_CASE_FIXTURE(SmallLayer, "backward waits for its events") {
    const compute::command_queue other = unordered_queue(engine);
    compute::user_event gate{compute::context(engine.context())};
    GuardedArray grad_out(engine, real_f32, 2);
    const GuardedArray grad_in(engine, real_f32, 2);
    const GuardedArray grad_twiddle(engine, real_f32, 4);
    const GuardedArray grad_bias(engine, real_f32, 2);

    const Event done = layer.backward(other, weights, in, grad_out,
                                      {grad_in, grad_twiddle, grad_bias}, {gate.get()});
    grad_out.write({7, 8});
    gate.set_status(CL_COMPLETE);
    done.wait();
    CHECK(grad_in.read() == Values{31, 46});
    CHECK(grad_twiddle.read() == Values{35, 42, 40, 48});
    CHECK(grad_bias.read() == Values{7, 8});
  }

  TEST_CASE_FIXTURE(SmallLayer, "forward checks its weights") {
    const Layer unbiased = engine.plan(Butterfly{.in_size = 2});
    const Tensor foreign(Engine(), real_f32, 4);
    const Tensor longer(engine, real_f32, 8);
    CHECK_REFUSED(layer.forward(queue, {{Buffer(longer).memory, 2}, bias}, in, out),
                  "multiple of 4");
    CHECK_REFUSED(layer.forward(queue, {twiddle}, in, out), "bias is a null buffer");
    CHECK_REFUSED(layer.forward(queue, {{}, bias}, in, out), "twiddle");
    CHECK_REFUSED(unbiased.forward(queue, weights, in, out), "bias");
    CHECK_REFUSED(layer.forward(queue, {small, bias}, in, out), "twiddle is too small");
    CHECK_REFUSED(layer.forward(queue, {twiddle, small}, in, out), "bias is too small");
    CHECK_REFUSED(layer.forward(queue, {foreign, bias}, in, out),
                  "twiddle belongs to another context");
    CHECK_REFUSED(layer.forward(queue, weights, in, twiddle), "overlap");
  }

  TEST_CASE_FIXTURE(SmallLayer, "backward checks its arguments") {
    const Layer unbiased = engine.plan(Butterfly{.in_size = 2});
    CHECK_REFUSED(layer.backward(queue, weights, in, out, {}), "only null buffers");
    CHECK_REFUSED(layer.backward(queue, weights, {}, out, {.twiddle = spare}), "in is");
    CHECK_REFUSED(layer.backward(queue, weights, in, {}, {.input = spare}), "grad_out");
    CHECK_REFUSED(layer.backward(queue, weights, in, small, {.input = spare}),
                  "grad_out is too small");
    CHECK_REFUSED(layer.backward(queue, weights, in, out, {.input = small}), "input is too small");
    CHECK_REFUSED(layer.backward(queue, weights, in, out, {.twiddle = small}),
                  "twiddle is too small");
    CHECK_REFUSED(layer.backward(queue, weights, in, out, {.bias = small}), "bias is too small");
    CHECK_REFUSED(unbiased.backward(queue, {twiddle}, in, out, {.bias = spare}), "bias");
    CHECK_REFUSED(layer.backward(queue, weights, in, out, {.twiddle = twiddle}), "overlap");
    CHECK_REFUSED(layer.backward(queue, weights, in, out, {.input = spare, .bias = spare}),
                  "overlap");
  }

  TEST_CASE("a layer's bad settings are named") {
    const Engine engine;
    const auto plan = [&](const Butterfly& problem) { return engine.plan(problem); };
    constexpr std::size_t vast = std::size_t{1} << 62;
    CHECK_REFUSED(plan({.batch = 0, .in_size = 4}), "batch");
    CHECK_REFUSED(plan({.in_size = 0}), "in_size");
    CHECK_REFUSED(plan({.in_size = 4, .out_size = 0}), "out_size");
    CHECK_REFUSED(plan({.in_size = 4, .groups = 0}), "groups");
    CHECK_REFUSED(plan({.in_size = 4, .columns = 0}), "columns");
    CHECK_REFUSED(plan({.in_size = 4, .width = 6}), "width");
    CHECK_REFUSED(plan({.in_size = 4, .width = 2}), "width");
    CHECK_REFUSED(plan({.in_size = 4, .width = vast}), "width");
    CHECK_REFUSED(plan({.in_size = 3, .input_permutation = {1, 0}}), "input_permutation");
    CHECK_REFUSED(plan({.in_size = 3, .input_permutation = {0, 1, 1}}), "input_permutation");
    CHECK_REFUSED(plan({.in_size = 3, .output_permutation = {0, 1, 3}}), "output_permutation");
    CHECK_THROWS_AS(plan({.batch = vast, .in_size = 4}), InvalidArgument);
    CHECK_THROWS_AS(plan({.in_size = 4, .groups = vast}), InvalidArgument);
    CHECK_THROWS_AS(plan({.in_size = 4, .columns = vast}), InvalidArgument);
  }
}

}  // namespace papilio::test
