#include <future>

#include <boost/compute/user_event.hpp>

#include "clfft/rig.hpp"

namespace papilio::test {
namespace {

constexpr std::size_t length = 16;

/// In place. A callback makes it need a temporary buffer, at any length and on any device.
clfftPlanHandle staged_plan(const Session& session) {
  const clfftPlanHandle plan = session.default_plan({length});
  REQUIRE_SUCCESS(clfftSetPlanCallback(
      plan, "f", "float2 f(__global float2* in, uint i, __global void* data) { return in[i]; }", 0,
      PRECALLBACK, nullptr, 0));
  return plan;
}

compute::event enqueue(clfftPlanHandle plan, cl_command_queue queue, const compute::buffer& data,
                       const std::vector<cl_event>& wait = {}) {
  compute::event done;
  CHECK(clfftEnqueueTransform(plan, CLFFT_FORWARD, 1, &queue, wait.size(), wait.data(), &done.get(),
                              &data.get(), nullptr, nullptr) == CLFFT_SUCCESS);
  return done;
}

TEST_SUITE("running") {
  TEST_CASE("a call waits for its events, and holds up no other queue") {
    Session session;
    const compute::command_queue other(session.context, session.device);
    for (const clfftPlanHandle plan : {session.default_plan({length}), staged_plan(session)}) {
      const Values signal = random_values(complex_f32, length);
      const compute::buffer late = session.upload(Values(length), complex_f32);
      const compute::buffer early = session.upload(signal, complex_f32);
      compute::user_event gate(session.context);
      const compute::event done = enqueue(plan, other, late, {gate.get()});

      enqueue(plan, session.queue, early).wait();
      const Values spectrum = session.download(early, complex_f32);
      check_rows(spectrum, signal, length);
      session.queue.enqueue_copy_buffer(early, late, 0, 0, late.size()).wait();
      CHECK(done.status() > CL_COMPLETE);
      gate.set_status(CL_COMPLETE);
      done.wait();
      check_rows(session.download(late, complex_f32), spectrum, length);
    }
  }

  TEST_CASE("the temporary buffer is used if it is large enough, and is otherwise left alone") {
    Session session;
    const clfftPlanHandle plan = staged_plan(session);
    REQUIRE_SUCCESS(session.bake(plan));
    std::size_t bytes = 0;
    REQUIRE_SUCCESS(clfftGetTmpBufSize(plan, &bytes));
    for (const std::size_t floats : {bytes / 4, bytes / 4 - 1}) {
      const Values signal = random_values(complex_f32, length);
      const compute::buffer data = session.upload(signal, complex_f32);
      const compute::buffer temporary = session.upload(Values(floats), real_f32);
      REQUIRE_SUCCESS(session.forward(plan, data.get(), nullptr, temporary.get()));
      check_rows(session.download(data, complex_f32), signal, length);
      CHECK((session.download(temporary, real_f32) == Values(floats)) == (floats < bytes / 4));
    }
  }

  TEST_CASE("threads share a plan and an unordered queue, while others come and go") {
    Session session;
    const cl_command_queue_properties unordered =
        session.device.get_info<cl_command_queue_properties>(CL_DEVICE_QUEUE_PROPERTIES) &
        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    const compute::command_queue queue(session.context, session.device, unordered);
    const clfftPlanHandle shared = staged_plan(session);
    const auto work = [&](unsigned seed) {
      const Values signal = random_values(complex_f32, length, seed);
      clfftPlanHandle own = session.default_plan({length});
      for (int round = 0; round < 40; ++round) {
        const compute::buffer data = session.upload(signal, complex_f32);
        if (round % 8 == 0) CHECK(clfftSetPlanBatchSize(shared, 1) == CLFFT_SUCCESS);
        enqueue(round % 4 == 3 ? own : shared, queue, data).wait();
        check_rows(session.download(data, complex_f32), signal, length);
      }
      CHECK(clfftDestroyPlan(&own) == CLFFT_SUCCESS);
    };
    std::vector<std::future<void>> threads(5);
    for (unsigned seed = 0; auto& thread : threads)
      thread = std::async(std::launch::async, work, ++seed);
    for (auto& thread : threads) thread.get();
  }

  TEST_CASE("bad arguments get a status, and leave the data as it was") {
    Session session;
    const Values signal = random_values(complex_f32, length - 1);
    const compute::buffer small = session.upload(signal, complex_f32);
    const clfftPlanHandle plan = session.default_plan({length});
    const auto status = [&](cl_uint queues, cl_uint events, cl_mem* inputs) {
      return clfftEnqueueTransform(plan, CLFFT_FORWARD, queues, &session.queue.get(), events,
                                   nullptr, nullptr, inputs, nullptr, nullptr);
    };
    CHECK(status(1, 0, &small.get()) == CLFFT_INVALID_ARG_VALUE);
    CHECK(status(1, 0, nullptr) == CLFFT_INVALID_ARG_VALUE);
    CHECK(status(0, 0, &small.get()) == CLFFT_INVALID_COMMAND_QUEUE);
    CHECK(status(2, 0, &small.get()) == CLFFT_NOTIMPLEMENTED);
    CHECK(status(1, 1, &small.get()) == CLFFT_INVALID_EVENT_WAIT_LIST);
    CHECK(session.forward(plan + 1, small.get()) == CLFFT_INVALID_PLAN);
    CHECK(session.download(small, complex_f32) == signal);
  }
}

TEST_CASE("one plan runs on each device of its context" * doctest::test_suite("two-devices") *
          doctest::skip()) {
  Session session;
  const std::vector<compute::device> all = session.device.platform().devices();
  session.context = compute::context(all);
  const clfftPlanHandle plan = staged_plan(session);
  for (const compute::device& device : all) {
    session.queue = compute::command_queue(session.context, device);
    const Side side{CLFFT_COMPLEX_INTERLEAVED, {1, length}};
    check_run(session, plan, {{length}, 1, side, side, CLFFT_INPLACE});
  }
}

}  // namespace
}  // namespace papilio::test
