#include "four_points.hpp"

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

namespace papilio::test {
namespace {

struct Khronos {
  cl::Device device{find_device().id, true};
  cl::Context context{device};
  cl::CommandQueue queue{context, device};
  cl::CommandQueue other_queue{context, device};
  Engine engine{queue};
  Transform fft = engine.plan(Fft{.shape = {4}});
  cl::Buffer in = upload(ramp);
  cl::Buffer out = upload(Floats(8));

  cl::Buffer upload(Floats values) const {
    return {context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(float), values.data()};
  }

  Floats read(const cl::Buffer& buffer, const std::vector<cl::Event>& after) const {
    Floats values(buffer.getInfo<CL_MEM_SIZE>() / sizeof(float));
    queue.flush();
    other_queue.enqueueReadBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(float), values.data(),
                                  &after);
    return values;
  }

  /// The input arrives on the other queue only after the call, which has to wait for it.
  template <typename Call>
  void check_waits(const Call& call) {
    const cl::Buffer late = upload(Floats(8));
    cl::UserEvent gate(context);
    const cl::Event done = call(late, gate);
    queue.flush();
    other_queue.enqueueWriteBuffer(late, CL_TRUE, 0, ramp_bytes, ramp.data());
    CHECK(done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_RUNNING);
    gate.setStatus(CL_COMPLETE);
    CHECK(read(late, {done}) == ramp_spectrum);
  }
};

// Each would leave a handle that is released, or soon will be.
static_assert(!std::is_convertible_v<cl::Buffer, Buffer>);
static_assert(!std::is_convertible_v<cl::Buffer, Scratch>);
static_assert(!std::is_assignable_v<cl::Event&, const Event&>);

static_assert(!std::is_convertible_v<cl::Context&, Queue>);
static_assert(!std::is_convertible_v<std::vector<cl::Buffer>&, WaitList>);

}  // namespace

TEST_CASE_FIXTURE(Khronos, "opencl.hpp: queues and buffers") {
  CHECK(engine.queue() == queue.get());
  CHECK(read(out, {fft.forward(queue, in, out)}) == ramp_spectrum);
}

TEST_CASE_FIXTURE(Khronos, "opencl.hpp: offsets, planes and scratch") {
  const Transform planar = engine.plan(Fft{.shape = {4}, .input = {.planar = true}});
  const cl::Buffer real = upload({9, 1, 2, 3, 4});
  const cl::Buffer imaginary = upload(Floats(4));
  CHECK(read(out, {planar.forward(queue, {{real, 1}, imaginary}, out)}) == ramp_spectrum);

  const Scratch scratch{in, 32};
  CHECK(scratch.memory == in.get());
  CHECK(scratch.byte_offset == 32);
}

TEST_CASE_FIXTURE(Khronos, "opencl.hpp: a hook's buffer") {
  CHECK(read(out, {plan_with_gains(engine).with({in}).forward(queue, in, out)}) == gained_spectrum);
}

TEST_CASE_FIXTURE(Khronos, "opencl.hpp: wait lists") {
  const Event earlier = fft.forward(queue, in, out);
  check_waits([&](const cl::Buffer& data, const cl::UserEvent& gate) {
    return fft.forward(queue, data, data, {earlier, earlier.last(), cl::Event(), gate});
  });
  check_waits([&](const cl::Buffer& data, const cl::UserEvent& gate) {
    return fft.forward(queue, data, data, std::vector<cl::Event>{earlier, gate});
  });
}

TEST_CASE_FIXTURE(Khronos, "opencl.hpp: each cl::Event holds a reference of its own") {
  const Event ours = idle_event(context.get());
  {
    const cl::Event converted = ours;
    const std::vector<cl::Event> list{ours};
    cl::Event assigned;
    assigned = ours.as<cl::Event>();
    CHECK(converted.get() == ours.last());
    CHECK(references(ours) == 4);
  }
  CHECK(references(ours) == 1);
  CHECK(Event().as<cl::Event>().get() == nullptr);
}

TEST_CASE_FIXTURE(Khronos, "opencl.hpp: cl::Event(ours) retains, or else does not compile") {
  const Event ours = idle_event(context.get());
  [](const auto& event) {
    if constexpr (std::is_constructible_v<cl::Event, decltype(event)>) {
      const cl::Event direct(event);
      CHECK(references(event) == 2);
    }
  }(ours);
  CHECK(references(ours) == 1);
}

}  // namespace papilio::test
