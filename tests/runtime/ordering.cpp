#include <array>
#include <thread>

#include <boost/compute/user_event.hpp>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

/// A transform of several passes that needs scratch in place, and arrays to run it on.
struct SharedPlan {
  static constexpr std::size_t length = 512;
  static constexpr std::size_t rows = 67;

  Engine engine = tiny_gpu();
  Transform plan = engine.plan(Fft{.shape = {rows, length}});
  compute::user_event gate{compute::context(engine.context())};
  std::vector<Values> inputs;
  std::vector<GuardedArray> arrays;

  SharedPlan() {
    REQUIRE(plan.scratch_bytes(Placement::in_place) > 0);
    for (unsigned seed = 0; seed < 8; ++seed) {
      inputs.push_back(random_values(complex_f32, rows * length, seed));
      arrays.emplace_back(engine, complex_f32, inputs.back());
    }
  }

  SharedPlan(const SharedPlan&) = delete;
  SharedPlan& operator=(const SharedPlan&) = delete;
  /// NVIDIA's driver waits for every user event when its context goes. Setting one twice is
  /// refused.
  ~SharedPlan() { clSetUserEventStatus(gate.get(), CL_COMPLETE); }

  Event transform(cl_command_queue queue, std::size_t array, WaitList wait = {}) const {
    return plan.forward(queue, arrays[array], arrays[array], wait);
  }

  void check_transformed(std::size_t array) const {
    check_spectra(arrays[array].read(), inputs[array], length);
  }

  /// Releases all the calls at once, so that any two that share memory collide.
  void check_simultaneous_calls(const std::vector<compute::command_queue>& queues) {
    std::vector<Event> calls;
    for (std::size_t i = 0; i < arrays.size(); ++i) {
      calls.push_back(transform(queues[i % queues.size()], i, {gate.get()}));
    }
    gate.set_status(CL_COMPLETE);
    for (const Event& call : calls) call.wait();
    for (std::size_t i = 0; i < arrays.size(); ++i) check_transformed(i);
  }
};

}  // namespace

TEST_SUITE("runtime") {
  TEST_CASE_FIXTURE(SharedPlan, "a call returns at once, and runs after all of its wait list") {
    const compute::command_queue queue = unordered_queue(engine);
    const Event earlier = transform(queue, 0);
    earlier.wait();
    std::vector<cl_event> wait(40, earlier);
    wait.push_back(Event());
    wait.push_back(gate.get());

    const Event done = transform(queue, 1, wait);
    arrays[1].write(inputs[1] = inputs[2]);
    CHECK(compute::event(done.first()).status() > CL_RUNNING);
    gate.set_status(CL_COMPLETE);
    done.wait();
    check_transformed(1);
  }

  TEST_CASE_FIXTURE(SharedPlan, "the first and the last event bracket the passes") {
    const compute::command_queue queue = unordered_queue(engine);
    const Event done = transform(queue, 0);
    done.wait();
    CHECK(done.first() != done.last());
    CHECK(compute::event(done.first()).get_profiling_info<cl_ulong>(CL_PROFILING_COMMAND_END) <=
          compute::event(done.last()).get_profiling_info<cl_ulong>(CL_PROFILING_COMMAND_START));
  }

  TEST_CASE_FIXTURE(SharedPlan,
                    "without events, calls still wait, and their passes keep their order") {
    plan = without_events(plan);
    const auto copied = [&](cl_command_queue queue, std::size_t from, std::size_t to) {
      inputs[to] = inputs[from];
      return plan.forward(queue, arrays[from], arrays[to], {gate.get()});
    };
    const compute::command_queue ordered(compute::context(engine.context()),
                                         compute::device(engine.device().id));
    const compute::command_queue unordered = unordered_queue(engine);
    const Values untouched = inputs[1];
    CHECK(copied(ordered, 0, 1).last() == nullptr);
    copied(unordered, 2, 3);
    transform(ordered, 4);
    CHECK(arrays[1].read() == untouched);
    gate.set_status(CL_COMPLETE);
    for (cl_command_queue queue : {ordered.get(), unordered.get()}) clFinish(queue);
    for (const std::size_t array : {1, 3, 4}) check_transformed(array);
  }

  TEST_CASE_FIXTURE(SharedPlan, "calls on an out-of-order queue do not share scratch") {
    check_simultaneous_calls({unordered_queue(engine)});
  }

  TEST_CASE_FIXTURE(SharedPlan, "calls on two queues do not share scratch") {
    check_simultaneous_calls({unordered_queue(engine), unordered_queue(engine)});
  }

  TEST_CASE_FIXTURE(SharedPlan, "a stalled queue does not hold up another") {
    const std::array queues{unordered_queue(engine), unordered_queue(engine)};
    const Event stalled = transform(queues[0], 0, {gate.get()});
    transform(queues[1], 1).wait();
    gate.set_status(CL_COMPLETE);
    stalled.wait();
    check_transformed(0);
    check_transformed(1);
  }

  TEST_CASE_FIXTURE(SharedPlan, "many threads run one plan") {
    const std::array queues{unordered_queue(engine), unordered_queue(engine)};
    std::vector<std::jthread> threads;
    for (std::size_t i = 0; i < arrays.size(); ++i) {
      threads.emplace_back([&, i] {
        for (int repeat = 0; repeat < 10; ++repeat) {
          arrays[i].write(inputs[i]);
          transform(queues.at(i % 2), i).wait();
          check_transformed(i);
        }
      });
    }
  }

  TEST_CASE("a layer reads its weights only after the wait list") {
    const Engine engine;
    const Layer layer = engine.plan(Butterfly{.in_size = 2, .bias = true});
    const compute::command_queue queue = unordered_queue(engine);
    compute::user_event gate{compute::context(engine.context())};
    GuardedArray twiddle(engine, real_f32, 4);
    GuardedArray bias(engine, real_f32, 2);
    const GuardedArray data(engine, real_f32, Values{5, 6});

    const Event done = layer.forward(queue, {twiddle, bias}, data, data, {gate.get()});
    twiddle.write({1, 2, 3, 4});
    bias.write({10, 20});
    gate.set_status(CL_COMPLETE);
    done.wait();
    CHECK(data.read() == Values{27, 59});
  }
}

}  // namespace papilio::test
