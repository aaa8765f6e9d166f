// Each scenario is run once for every OpenCL call that it makes, and that call fails.

#include <functional>

#include "faults/driver.hpp"
#include "support/floats.hpp"
#include "support/sandbox.hpp"

namespace papilio::test {
namespace {

/// Holds a plan, and gives the same values each time.
using Call = std::function<Floats()>;

/// False once the scenario has fewer calls than that.
bool survives_fault(std::size_t number, const std::function<Call()>& plan, const Floats& expected) {
  Call call;
  std::string failed;
  {
    Fault fault(number);
    try {
      call = plan();
      const Floats result = call();
      CHECK_MESSAGE(agree(result, expected), "after ", fault.last_failed, ", call ", number);
    } catch (const Error& error) {
      CHECK_MESSAGE(fault.failures == 1, error.what());
    }
    failed = fault.last_failed;
  }
  if (call) CHECK_MESSAGE(agree(call(), expected), "after ", failed, ", call ", number);
  return !failed.empty();
}

void fail_each_call(const std::function<Call()>& plan) {
  const Floats expected = plan()();
  const auto before = references();
  std::size_t number = 0;
  for (; survives_fault(number, plan, expected); ++number)
    REQUIRE_MESSAGE(references() == before, "a leak after call ", number);
  CHECK(number > 20);
}

/// The result of `work` on two tensors.
Floats on_device(const Engine& engine, std::size_t floats,
                 const std::function<void(Buffer, Buffer)>& work) {
  Floats values = random_floats(floats);
  const Tensor in(engine, values);
  const Tensor out(engine, {}, floats);
  work(in, out);
  out.read(values);
  return values;
}

}  // namespace

TEST_CASE("an engine of its own, and a tensor") {
  fail_each_call([]() -> Call {
    return [engine = Engine()] {
      Floats values(8);
      Tensor(engine, random_floats(8), Scalar::f64).read(values);
      return values;
    };
  });
}

TEST_CASE("a transform with scratch, there and back in place") {
  fail_each_call([]() -> Call {
    const Engine engine = test_engine(1024);
    return [engine, plan = engine.plan(Fft{.shape = {256}})] {
      return on_device(engine, 512, [&](Buffer in, Buffer out) {
        plan.inverse(engine.queue(), out, out, {plan.forward(engine.queue(), in, out)});
      });
    };
  });
}

TEST_CASE("host data, whole and in chunks") {
  for (const std::size_t max_allocation_bytes : {4096, 512}) {
    fail_each_call([=]() -> Call {
      const Engine engine = test_engine(1024, max_allocation_bytes);
      return [plan = engine.plan(Dct{.shape = {35, 8}})] { return on_host(plan, 280); };
    });
  }
}

TEST_CASE("hooks") {
  const Hooks hooks{.load = {"float f(float x, ulong i, __global float* w) { return x * w[i]; }",
                             "f",
                             {"__global float*"}}};
  fail_each_call([&]() -> Call {
    const Engine engine = test_engine();
    const Tensor window(engine, random_floats(8, 2));
    return [plan = engine.plan(Hadamard{.size = 8}, hooks).with({window})] {
      return on_host(plan, 8);
    };
  });
}

TEST_CASE("a hook's argument is blamed only for the statuses that mean it") {
  const Hooks hooks{
      .load = {"float f(float x, ulong i, float w) { return x * w; }", "f", {"float"}}};
  const Transform plan = test_engine().plan(Hadamard{.size = 8}, hooks);
  const auto bind_despite = [&](cl_int status) {
    const Fault fault(0, 1, "clSetKernelArg", status);
    (void)plan.with({2.0F});
  };
  CHECK_THROWS_AS(bind_despite(CL_INVALID_ARG_SIZE), InvalidArgument);
  CHECK_THROWS_AS(bind_despite(CL_OUT_OF_HOST_MEMORY), DeviceError);
}

TEST_CASE("filters, from the host and the device, in chunks") {
  fail_each_call([]() -> Call {
    const Engine engine = test_engine(1024, 512);
    const Convolution problem{.shape = {32, 8}, .filter_shape = {1, 3}, .mode = Mode::same};
    return [engine, plan = engine.plan(problem)] {
      const Tensor taps(engine, random_floats(3));
      Floats values = on_host(plan, 256, plan.prepare(engine.queue(), taps));
      plan.forward(plan.prepare(random_floats(3)), values, values);
      return values;
    };
  });
}

TEST_CASE("a layer's passes and an optimizer's step") {
  fail_each_call([]() -> Call {
    const Engine engine = test_engine();
    const Layer layer = engine.plan(Butterfly{.batch = 4, .in_size = 4});
    const auto adam = std::make_shared<Optimizer>(engine, Adam{}, ElementType{}, 16);
    return [=] {
      // With a constant gradient, each of Adam's steps is the same.
      return on_device(engine, 16, [&](Buffer in, Buffer out) {
        const Tensor rows(engine, {}, 16);
        const Tensor gradient(engine, {}, 16);
        layer.forward(engine.queue(), {in}, in, rows);
        layer.backward(engine.queue(), {in}, in, rows, {.twiddle = gradient});
        adam->step(engine.queue(), out, gradient);
      });
    };
  });
}

TEST_CASE("a Monarch layer") {
  fail_each_call([]() -> Call {
    const Engine engine = test_engine();
    return [engine, layer = engine.plan(Monarch{.batch = 4, .in_size = 16})] {
      return on_device(engine, 64, [&](Buffer in, Buffer out) {
        const Tensor rows(engine, {}, 64);
        layer.forward(engine.queue(), {in, in}, in, rows);
        layer.backward(engine.queue(), {in, in}, in, rows, {.first = out});
      });
    };
  });
}

TEST_CASE_FIXTURE(Sandbox, "the cache, as it is filled and read") {
  const Cache cache{.folder = std::filesystem::absolute("kernels"), .max_bytes = 1 << 26};
  fail_each_call([&]() -> Call {
    std::filesystem::remove_all("kernels");
    const Engine engine = test_engine(1024, 1024, cache);
    (void)engine.plan(Hadamard{.size = 8});
    return [plan = engine.plan(Hadamard{.size = 8})] { return on_host(plan, 8); };
  });
  CHECK_FALSE(std::filesystem::is_empty("kernels"));
}

}  // namespace papilio::test
