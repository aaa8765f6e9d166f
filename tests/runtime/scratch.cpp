#include <limits>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

/// A call in place that needs scratch.
struct HungryCall {
  static constexpr std::size_t length = 512;

  Engine engine = tiny_gpu();
  Transform plan = engine.plan(Fft{.shape = {3, length}});
  std::size_t bytes = plan.scratch_bytes(Placement::in_place);
  Values input = random_values(complex_f32, 3 * length);
  GuardedArray data{engine, complex_f32, input};

  [[nodiscard]] compute::buffer allocate(cl_mem_flags flags = CL_MEM_READ_WRITE) const {
    return {compute::context(engine.context()), bytes, flags};
  }
  void run(Scratch scratch) const { plan.forward(engine.queue(), data, data, {}, scratch).wait(); }
};

}  // namespace

TEST_SUITE("runtime") {
  TEST_CASE_FIXTURE(HungryCall, "a call works in the caller's scratch") {
    const GuardedArray scratch(engine, real_f32, Values(bytes / sizeof(float)), 8);
    const std::vector<std::byte> unused = scratch.bytes();
    run({Buffer(scratch).memory, 32});
    check_spectra(data.read(), input, length);
    const bool used = scratch.bytes() != unused;
    CHECK(used);
  }

  TEST_CASE_FIXTURE(HungryCall, "the caller's scratch is checked") {
    CHECK_REFUSED(run({allocate().get(), 32}), "scratch is too small");
    CHECK_REFUSED(run({allocate().get(), std::numeric_limits<std::size_t>::max() - 31}),
                  "scratch is too small");
    CHECK_REFUSED(run({allocate().get(), 4}), "multiple of 32");
    CHECK_REFUSED(run(allocate(CL_MEM_READ_ONLY).get()), "scratch is read-only");
    CHECK_REFUSED(run(allocate(CL_MEM_WRITE_ONLY).get()), "scratch is write-only");
    CHECK_REFUSED(run(HungryCall().allocate().get()), "scratch belongs to another context");
    CHECK_REFUSED(run(Buffer(data).memory), "scratch and in overlap");
  }
}

}  // namespace papilio::test
