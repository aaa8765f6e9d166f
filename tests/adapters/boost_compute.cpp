#include "four_points.hpp"

#include <boost/compute/command_queue.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/user_event.hpp>

namespace papilio::test {
namespace {

namespace compute = boost::compute;

struct Compute {
  compute::device device{find_device().id};
  compute::context context{device};
  compute::command_queue queue{context, device};
  Engine engine{queue};
  Transform fft = engine.plan(Fft{.shape = {4}});
  compute::vector<float> in{ramp.begin(), ramp.end(), queue};
  compute::buffer out{context, ramp_bytes};

  Floats read(const compute::wait_list& after) {
    Floats values(ramp.size());
    queue.enqueue_read_buffer(out, 0, ramp_bytes, values.data(), after);
    return values;
  }

  template <typename Call>
  void check_waits(const Call& call) {
    compute::user_event gate(context);
    const compute::event done = call(gate);
    queue.flush();
    CHECK(done.status() > CL_RUNNING);
    gate.set_status(CL_COMPLETE);
    CHECK(read(done) == ramp_spectrum);
  }
};

static_assert(!std::is_convertible_v<compute::vector<float>, Buffer>);
// Its position would be lost, or counted in the wrong elements.
static_assert(!std::is_convertible_v<compute::buffer_iterator<float>&, Buffer>);

}  // namespace

TEST_CASE_FIXTURE(Compute, "Boost.Compute: queues, vectors and buffers") {
  CHECK(engine.queue() == queue.get());
  CHECK(read({fft.forward(queue, in, out)}) == ramp_spectrum);

  const Buffer later{in, 3};
  CHECK(later.memory == in.get_buffer().get());
  CHECK(later.offset == 3);
}

TEST_CASE_FIXTURE(Compute, "Boost.Compute: a hook's vector") {
  CHECK(read({plan_with_gains(engine).with({in}).forward(queue, in, out)}) == gained_spectrum);
}

TEST_CASE_FIXTURE(Compute, "Boost.Compute: wait lists") {
  const Event earlier = idle_event(context);
  check_waits([&](const compute::user_event& gate) {
    return fft.forward(queue, in, out, {earlier, compute::event(), gate});
  });
  check_waits([&](const compute::user_event& gate) {
    return fft.forward(queue, in, out, compute::wait_list{earlier, gate});
  });
  CHECK(read({fft.forward(queue, in, out, compute::wait_list())}) == ramp_spectrum);
}

TEST_CASE_FIXTURE(Compute, "Boost.Compute: each event holds a reference of its own") {
  const Event ours = idle_event(context);
  {
    const compute::event converted = ours;
    compute::event assigned;
    assigned = ours;
    compute::wait_list list;
    list.insert(ours);
    CHECK(converted.get() == ours.last());
    CHECK(references(ours) == 4);
  }
  CHECK(references(ours) == 1);
}

}  // namespace papilio::test
