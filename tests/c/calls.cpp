#include <algorithm>
#include <array>
#include <future>

#include <boost/compute/command_queue.hpp>
#include <boost/compute/user_event.hpp>

#include "allocations.hpp"
#include "rig.hpp"

namespace papilio::test {
namespace {

namespace compute = boost::compute;

/// A real transform on a device so small that it takes several passes, and scratch.
struct Passes : Rig {
  static constexpr std::size_t length = 1024;
  const papilio_limits limits{.local_bytes = 1024};
  const papilio_engine_options options{.queue = queue, .limits = &limits};
  const papilio_fourier problem{.kind = PAPILIO_RFFT, .rank = 1, .shape = &length};
  Owned<papilio_plan> fft =
      make<papilio_plan>(papilio_plan_fourier,
                         make<papilio_engine>(papilio_engine_create, &options), &problem, nullptr);
  Transform judge = Engine(queue, DeviceLimits{.local_bytes = 1024}).plan(Rfft{{length}});
  Array in = random(length + 2);

  [[nodiscard]] Floats expected() const {
    const Array out = zeros(in.size);
    judge.forward(queue, in, out);
    return out.read();
  }
};

TEST_CASE_FIXTURE(Passes, "a plan describes itself, after its engine has gone") {
  std::size_t passes = 0;
  succeed(papilio_plan_passes, fft, PAPILIO_FORWARD, &passes);
  CHECK(passes == judge.passes());
  CHECK(passes > 1);
  CHECK(make<char>(papilio_plan_explain, fft, PAPILIO_INVERSE).get() ==
        judge.explain(Direction::inverse));
  CHECK(make<char>(papilio_plan_source, fft, PAPILIO_FORWARD).get() == judge.source());
}

TEST_CASE_FIXTURE(Passes, "a call waits for its list, and gives the events that are asked for") {
  const Floats right = expected();
  const Array out = zeros(in.size);
  compute::user_event gate{compute::context(cpp.context())};
  // One variable may be both what a call waits for and where its event goes.
  std::array<cl_event, 2> events{nullptr, gate.get()};
  compute::event first;
  const papilio_call call{events.data(), 2, &events[1], &first.get()};
  succeed(papilio_forward, fft, queue, in, out, &call);
  const compute::event last(events[1], /*retain=*/false);
  CHECK(first != last);
  // Only the gate holds this back, once the queue has been flushed.
  clFlush(queue);
  CHECK(first.status() > CL_RUNNING);
  gate.set_status(CL_COMPLETE);
  last.wait();
  CHECK(first.status() == CL_COMPLETE);
  CHECK(out.read() == right);
}

TEST_CASE_FIXTURE(Passes, "a call uses the caller's scratch from its offset") {
  std::size_t bytes = 0;
  succeed(papilio_plan_scratch_bytes, fft, PAPILIO_FORWARD, PAPILIO_OUT_OF_PLACE, &bytes);
  REQUIRE(bytes == judge.scratch_bytes());
  const Array scratch = zeros(8 + bytes / 4);
  const Array out = zeros(in.size);
  const papilio_call call{.scratch = scratch.memory(), .scratch_offset = 32};
  succeed(papilio_forward, fft, queue, in, out, &call);
  CHECK(out.read() == expected());
  const Floats used = scratch.read();
  CHECK(Floats(used.begin(), used.begin() + 8) == Floats(8));
  CHECK(used != Floats(used.size()));
}

TEST_CASE_FIXTURE(Passes, "a call allocates nothing") {
  const Array out = zeros(in.size);
  succeed(papilio_forward, fft, queue, in, out, nullptr);
  clFinish(queue);
  compute::event done;
  const papilio_call call{.event = &done.get()};
  const Allocations allocations;
  const papilio_status plain = papilio_forward(fft, queue, in, out, nullptr, nullptr);
  const papilio_status with_event = papilio_forward(fft, queue, in, out, &call, nullptr);
  const std::size_t made = allocations.made;
  done.wait();
  CHECK(made == 0);
  CHECK(plain == PAPILIO_OK);
  CHECK(with_event == PAPILIO_OK);
}

TEST_CASE_FIXTURE(Passes, "threads share a plan, and each gets its own errors") {
  const Floats right = expected();
  const auto work = [&](std::size_t offset) {
    compute::command_queue own(compute::context(cpp.context()), compute::device(cpp.device().id));
    const Array out = zeros(in.size);
    for (int round = 0; round < 20; ++round) {
      succeed(papilio_forward, fft, own.get(), in, out, nullptr);
      CHECK(failure(papilio_forward, fft, own.get(), papilio_at(in.memory(), offset), out, nullptr)
                .ends_with("from offset " + std::to_string(offset)));
    }
    own.finish();
    return out.read();
  };
  std::vector<std::future<Floats>> results;
  for (const std::size_t bad_offset : {3, 4, 5, 6})
    results.push_back(std::async(std::launch::async, work, bad_offset));
  for (auto& result : results) CHECK(result.get() == right);
}

TEST_CASE_FIXTURE(Rig, "hooks take buffers, reals, integers and vectors") {
  const std::size_t length = 4;
  const std::array load_types{"__global const float*", "int"};
  const std::array store_types{"float", "float2"};
  const papilio_plan_options options{
      .hooks = {
          .load = {"float2 weigh(float2 z, ulong i, __global const float* w, int k) { return z * "
                   "w[i] * k; }",
                   "weigh", load_types.data(), 2},
          .store =
              {"float along(float2 z, ulong i, float gain, float2 v) { return gain * dot(z, v); }",
               "along", store_types.data(), 2},
          .stores_real = true,
          .direction = PAPILIO_INVERSE}};
  const auto fft = plan({.rank = 1, .shape = &length}, options);

  const Array window(cpp, {0, 1, 0, 0});
  cl_mem weights = window.memory();
  const cl_int k = 4;
  const float gain = 0.5;
  const cl_float2 direction{{2, 6}};
  std::array<papilio_argument, 4> arguments{
      {{PAPILIO_ARGUMENT_BUFFER, sizeof(cl_mem), &weights},
       {PAPILIO_ARGUMENT_INTEGER, sizeof k, &k},
       {PAPILIO_ARGUMENT_REAL, sizeof gain, &gain},
       {PAPILIO_ARGUMENT_OTHER, sizeof direction, &direction}}};
  const auto bound = make<papilio_plan>(papilio_plan_with, fft, arguments.data(), 4UL);
  const Array out = zeros(4);
  succeed(papilio_inverse, bound, queue, Array(cpp, {1, 0, 1, 0, 1, 0, 1, 0}), out, nullptr);
  CHECK(out.read() == Floats{1, 3, -1, -3});

  papilio_plan* none = nullptr;
  const auto refusal = [&] {
    return failure(papilio_plan_with, fft, arguments.data(), 4UL, &none);
  };
  arguments[2].kind = PAPILIO_ARGUMENT_INTEGER;
  CHECK(refusal() == invalid("hook argument 3 does not suit its parameter, a float"));
  arguments[1].size = 3;
  CHECK(refusal() == invalid("arguments[1]: size is 3, which no value of its kind has"));
  arguments[0].value = nullptr;
  CHECK(refusal() == invalid("arguments[0]: value is null"));
}

}  // namespace
}  // namespace papilio::test
