// All that a call was given is destroyed while its work still waits for an event.

#include <functional>

#include <doctest/doctest.h>

#include "faults/driver.hpp"
#include "support/floats.hpp"

namespace papilio::test {
namespace {

/// `enqueue` must make its tensors first, since they wait for the queue.
void check_outlived(
    std::size_t floats,
    const std::function<Event(const Engine&, Buffer data, WaitList gate)>& enqueue) {
  const Engine keeper = test_engine();
  const auto result_of = [&](bool is_gated) {
    Floats values = random_floats(floats);
    const Tensor data(keeper, values);
    const Event gate(nullptr,
                     is_gated ? clCreateUserEvent(keeper.context(), nullptr) : cl_event{nullptr});
    const Event done = enqueue(test_engine(1024), data, {gate});
    if (is_gated) clSetUserEventStatus(gate, CL_COMPLETE);
    done.wait();
    data.read(values);
    return values;
  };
  const Floats expected = result_of(false);
  const auto before = references();
  CHECK(result_of(true) == expected);
  CHECK(expected != random_floats(floats));
  CHECK(references() == before);
}

}  // namespace

TEST_CASE("scratch and tables outlive their plan") {
  check_outlived(512, [](const Engine& engine, Buffer data, WaitList gate) {
    const Transform plan = engine.plan(Fft{.shape = {256}});
    REQUIRE(plan.scratch_bytes(Placement::in_place) > 0);
    return plan.forward(engine.queue(), data, data, gate);
  });
}

TEST_CASE("a filter and its taps outlive their owners") {
  check_outlived(256, [](const Engine& engine, Buffer data, WaitList gate) {
    const Convolver plan =
        engine.plan(Convolution{.shape = {32, 8}, .filter_shape = {1, 3}, .mode = Mode::same});
    const Tensor taps(engine, random_floats(3));
    return plan.forward(engine.queue(), plan.prepare(engine.queue(), taps, gate), data, data);
  });
}

TEST_CASE("a hook's buffer outlives its tensor") {
  check_outlived(8, [](const Engine& engine, Buffer data, WaitList gate) {
    const Hooks hooks{.load = {"float f(float x, ulong i, __global float* w) { return x * w[i]; }",
                               "f",
                               {"__global float*"}}};
    const Tensor window(engine, random_floats(8, 2));
    return engine.plan(Hadamard{.size = 8}, hooks)
        .with({window})
        .forward(engine.queue(), data, data, gate);
  });
}

TEST_CASE("weights, moments and a Monarch layer's scratch outlive their owners") {
  check_outlived(64, [](const Engine& engine, Buffer data, WaitList gate) {
    const Tensor factor(engine, random_floats(64, 2));
    Optimizer adam(engine, Adam{}, {}, 64);
    const Event applied = engine.plan(Monarch{.batch = 4, .in_size = 16})
                              .forward(engine.queue(), {factor, factor}, data, data, gate);
    return adam.step(engine.queue(), data, factor, {applied});
  });
}

}  // namespace papilio::test
