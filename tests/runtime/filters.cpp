#include <limits>

#include <boost/compute/user_event.hpp>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

struct Filtering {
  Convolution problem{.shape = {3, 40}, .filter_shape = {3, 9}};
  Engine engine;
  Convolver convolver = engine.plan(problem);
  Values signal = random_values(real_f32, 3UL * 40);
  Values taps = random_taps(problem);
  GuardedArray in{engine, real_f32, signal};
  GuardedArray out{engine, output_layout(problem)};
  GuardedArray device_taps{engine, real_f32, taps};

  [[nodiscard]] Filter prepare() const { return convolver.prepare(engine.queue(), device_taps); }

  void check_filter(const Filter& filter, const Values& its_taps) const {
    convolver.forward(engine.queue(), filter, in, out).wait();
    check_convolved(problem, out.read(), signal, its_taps);
  }
};

}  // namespace

TEST_SUITE("convolution") {
  TEST_CASE_FIXTURE(Filtering, "filters serve one plan side by side, and outlive their taps") {
    const Filter first = prepare();
    first.ready().wait();
    const Values other_taps = random_taps(problem, 8);
    device_taps.write(other_taps);
    check_filter(prepare(), other_taps);
    check_filter(first, taps);
  }

  TEST_CASE_FIXTURE(Filtering, "a call waits for a filter that another queue is to prepare") {
    compute::user_event gate{compute::context(engine.context())};
    const compute::command_queue other = unordered_queue(engine);
    const Event done = convolver.forward(
        other, convolver.prepare(engine.queue(), device_taps, {gate.get()}), in, out);
    CHECK(compute::event(done.last()).status() != CL_COMPLETE);
    gate.set_status(CL_COMPLETE);
    done.wait();
    check_convolved(problem, out.read(), signal, taps);
  }

  TEST_CASE_FIXTURE(Filtering, "arrays and filters that do not suit the plan are refused") {
    const Tensor few(engine, real_f32, 26);
    CHECK_REFUSED(convolver.prepare(engine.queue(), few), "taps");
    CHECK_REFUSED(convolver.prepare(engine.queue(), Buffer{}), "taps");
    CHECK_REFUSED(convolver.prepare(std::vector<float>(26)), "27");
    CHECK_REFUSED(convolver.prepare(std::vector<std::complex<float>>(27)), "complex");

    const Tensor as_long_as_the_input(engine, real_f32, signal.size());
    CHECK_REFUSED(convolver.forward(engine.queue(), prepare(), in, as_long_as_the_input), "out");

    const Convolver other = engine.plan(Convolution{.shape = {3, 40}, .filter_shape = {1, 9}});
    const Filter foreign = other.prepare(std::vector<float>(9));
    CHECK_REFUSED(convolver.forward(engine.queue(), foreign, in, out), "filter");
  }

  TEST_CASE("a convolution that means nothing is refused") {
    const Engine engine;
    const auto refuse = [&](const Convolution& problem, const char* words) {
      CHECK_REFUSED(engine.plan(problem), words);
      CHECK_REFUSED(output_shape(problem), words);
    };
    refuse({}, "shape");
    refuse({.shape = {3, 8}, .filter_shape = {4}}, "filter");
    refuse({.shape = {3, 8}, .filter_shape = {2, 4}}, "filter");
    refuse({.shape = {1, 8}, .filter_shape = {2, 4}}, "filter");
    refuse({.shape = {3, 8}, .filter_shape = {1, 0}}, "filter");
    refuse({.shape = {3, 0}, .filter_shape = {1, 4}}, "shape");
    refuse({.shape = {8}, .filter_shape = {9}, .mode = Mode::circular}, "from 1 to 8");
    refuse({.shape = {3, 8}, .filter_shape = {4, 7}, .axes = {0, 1}, .mode = Mode::valid}, "valid");
    refuse({.shape = {8}, .filter_shape = {4}, .axes = {1}}, "ax");
    refuse({.shape = {8}, .filter_shape = {4}, .axes = {}}, "ax");
    refuse({.shape = {8}, .filter_shape = {4}, .axes = {0, -1}}, "ax");
    refuse({.shape = {2, 2, 2, 2}, .filter_shape = {2, 2, 2, 2}, .axes = {0, 1, 2, 3}}, "ax");
    const Convolution endless{.shape = {8},
                              .filter_shape = {std::numeric_limits<std::size_t>::max() - 3}};
    CHECK_THROWS_AS((void)engine.plan(endless), Error);
  }
}

}  // namespace papilio::test
