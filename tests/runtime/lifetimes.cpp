#include <boost/compute/user_event.hpp>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("runtime") {
  TEST_CASE("a plan and its engine may be destroyed before their work has run") {
    const Engine keeper = tiny_gpu();
    const Values input = random_values(complex_f32, std::size_t{3} * 512);
    const GuardedArray data(keeper, complex_f32, input);
    compute::user_event gate{compute::context(keeper.context())};

    const Event done = Engine(keeper.queue(), keeper.device().limits)
                           .plan(Fft{.shape = {3, 512}})
                           .forward(keeper.queue(), data, data, {gate.get()});
    gate.set_status(CL_COMPLETE);
    done.wait();
    check_spectra(data.read(), input, 512);
  }

  TEST_CASE("a layer and its weights may be destroyed before their work has run") {
    const Engine engine;
    const GuardedArray twiddle(engine, real_f32, Values{1, 2, 3, 4});
    const GuardedArray data(engine, real_f32, Values{5, 6});
    compute::user_event gate{compute::context(engine.context())};

    Event done;
    {
      const Layer layer = engine.plan(Butterfly{.in_size = 2});
      done = layer.forward(engine.queue(), {twiddle}, data, data, {gate.get()});
    }
    gate.set_status(CL_COMPLETE);
    done.wait();
    CHECK(data.read() == Values{17, 39});
  }

  TEST_CASE("copies of an event each hold a reference") {
    const Engine engine;
    compute::user_event event{compute::context(engine.context())};
    event.set_status(CL_COMPLETE);  // NVIDIA's driver waits for it when the context goes.
    const auto references = [&] { return event.get_info<cl_uint>(CL_EVENT_REFERENCE_COUNT); };
    {
      clRetainEvent(event.get());
      Event original(nullptr, event.get());
      Event copy = original;
      CHECK(references() == 3);
      copy = std::move(original);
      CHECK(references() == 2);
      CHECK(copy.last() == event.get());
    }
    CHECK(references() == 1);
  }
}

}  // namespace papilio::test
