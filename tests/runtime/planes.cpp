#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

/// A plan from planar to planar, and a buffer with room for four planes.
struct PlanarCall {
  static constexpr std::size_t length = 2;

  Engine engine;
  Transform plan =
      engine.plan(Fft{.shape = {length}, .input = {.planar = true}, .output = {.planar = true}});
  cl_command_queue queue = engine.queue();
  GuardedArray memory{engine, real_f32, Values{1, 2, 30, 50, 0, 0, 0, 0}, 0};

  [[nodiscard]] Buffer at(std::size_t offset) const { return {Buffer(memory).memory, offset}; }
};

}  // namespace

TEST_SUITE("runtime") {
  TEST_CASE_FIXTURE(PlanarCall, "planes may touch, and come in any order") {
    plan.forward(queue, {at(0), at(2)}, {at(6), at(4)}).wait();
    CHECK(memory.read() == Values{1, 2, 30, 50, 80, -20, 3, -1});
  }

  TEST_CASE_FIXTURE(PlanarCall, "an array must have as many planes as the plan's") {
    CHECK_REFUSED(plan.forward(queue, at(0), {at(4), at(6)}), "in has no imaginary plane");
    const Transform one_plane = engine.plan(Hadamard{.size = length});
    CHECK_REFUSED(one_plane.forward(queue, at(0), {at(4), at(6)}), "out is planar");

    std::vector<float> real(length);
    std::vector<float> imaginary(length);
    std::vector<std::complex<float>> interleaved(length);
    CHECK_REFUSED(plan.forward({real, imaginary}, interleaved), "out has no imaginary plane");
    CHECK_REFUSED(one_plane.forward({real, imaginary}, real), "in is planar");
  }

  TEST_CASE_FIXTURE(PlanarCall, "planes may not overlap, unless both run in place") {
    CHECK_REFUSED(plan.forward(queue, {at(0), at(1)}, {at(4), at(6)}), "the planes of in overlap");
    CHECK_REFUSED(plan.forward(queue, {at(0), at(2)}, {at(0), at(6)}), "in and out overlap");
    CHECK_REFUSED(plan.forward(queue, {at(0), at(2)}, {at(3), at(6)}),
                  "in's imaginary plane and out overlap");
    CHECK_REFUSED(plan.forward(queue, {at(0), at(2)}, {at(2), at(0)}), "overlap");
    std::vector<float> real(length);
    std::vector<float> imaginary(length);
    CHECK_REFUSED(plan.forward({real, imaginary}, {real, real}), "the planes of out overlap");
  }

  TEST_CASE_FIXTURE(PlanarCall, "the imaginary plane is checked as the real one is") {
    const compute::buffer read_only(compute::context(engine.context()), 8, CL_MEM_READ_ONLY);
    CHECK_REFUSED(plan.forward(queue, {at(0), at(2)}, {at(4), read_only.get()}),
                  "out's imaginary plane is read-only");
    CHECK_REFUSED(plan.forward(queue, {at(0), {read_only.get(), 1}}, {at(4), at(6)}),
                  "in's imaginary plane is too small");
    std::vector<float> real(length);
    std::vector<float> longer(length + 1);
    CHECK_REFUSED(plan.forward({real, longer}, {real, longer}), "in's imaginary plane has 3");
  }

  TEST_CASE_FIXTURE(PlanarCall, "planes on the host") {
    std::vector<float> real{1, 2};
    std::vector<float> imaginary{30, 50};
    plan.forward({real, imaginary}, {real, imaginary});
    CHECK(real == std::vector<float>{3, -1});
    CHECK(imaginary == std::vector<float>{80, -20});
  }
}

}  // namespace papilio::test
