#include <doctest/doctest.h>

#include "faults/driver.hpp"
#include "support/floats.hpp"

namespace papilio::test {
namespace {

Fault failing_builds(std::size_t skipped, std::size_t count) {
  return Fault(skipped, count, "clBuildProgram", CL_BUILD_PROGRAM_FAILURE);
}

}  // namespace

TEST_CASE("a kernel that does not build gives way to smaller ones") {
  const Hadamard problem{.size = 4096};
  const Transform first = test_engine().plan(problem);
  const Fault fault = failing_builds(0, 1);
  const Transform second = test_engine().plan(problem);
  CHECK(second.explain().starts_with("Planned again"));
  CHECK(second.passes() > first.passes());
  CHECK(agree(on_host(second, 4096), on_host(first, 4096)));
}

TEST_CASE("the tries are few, and the error has the first log") {
  const Engine engine = test_engine();
  const Fault fault = failing_builds(0, SIZE_MAX);
  CHECK_THROWS_WITH_AS((void)engine.plan(Hadamard{.batch = 1024, .size = 64}),
                       doctest::Contains("1 failed so far"), DeviceError);
  CHECK(fault.failures > 2);
  CHECK(fault.failures <= 7);
}

TEST_CASE("a convolution follows the kernel that prepares its filters to a smaller plan") {
  const Convolution problem{.shape = {1024}, .filter_shape = {1024}, .mode = Mode::circular};
  const Convolver first = test_engine().plan(problem);
  const Fault fault = failing_builds(first.passes(), 1);
  const Convolver second = test_engine().plan(problem);
  CHECK(second.passes() > first.passes());
  const Floats taps = random_floats(1024, 2);
  CHECK(agree(on_host(second, 1024, second.prepare(taps)),
              on_host(first, 1024, first.prepare(taps))));
}

TEST_CASE("a Monarch layer's kernels are planned again") {
  const Monarch problem{.batch = 4, .in_size = 16};
  const Engine engine = test_engine();
  const Tensor factor(engine, random_floats(64, 2));
  const MonarchLayer first = engine.plan(problem);
  const Fault fault = failing_builds(0, 1);
  const MonarchLayer second = test_engine().plan(problem);
  CHECK(second.explain().starts_with("Planned again"));
  CHECK(second.source() != first.source());
  const MonarchWeights weights{factor, factor};
  CHECK(agree(on_host(second, 64, weights), on_host(first, 64, weights)));
}

}  // namespace papilio::test
