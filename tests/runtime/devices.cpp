#include <algorithm>
#include <string>

#include <boost/compute/platform.hpp>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

using doctest::Contains;

TEST_SUITE("runtime") {
  TEST_CASE("a device is found by index, kind or part of its name") {
    const std::vector<Device> all = devices();
    for (std::size_t index = 0; index < all.size(); ++index) {
      const Device& device = all[index];
      CHECK(find_device(std::to_string(index)).id == device.id);
      CHECK(contains(find_device(device.name.substr(1)).name, device.name.substr(1)));
      CHECK((device.limits.vector_bytes > 0) == (device.kind == DeviceKind::cpu));
    }
    for (const auto& [word, kind] : {std::pair("gpu", DeviceKind::gpu), {"cpu", DeviceKind::cpu}}) {
      if (std::ranges::count(all, kind, &Device::kind) > 0) {
        CHECK(find_device(word).kind == kind);
      } else {
        CHECK_THROWS_AS((void)find_device(word), Unsupported);
      }
    }
  }

  TEST_CASE("a selector that matches nothing gets the list of devices") {
    const std::string first = devices().front().name;
    CHECK_THROWS_WITH_AS((void)find_device("abacus"), Contains(first.c_str()), InvalidArgument);
    CHECK_THROWS_AS((void)find_device(std::to_string(devices().size())), InvalidArgument);
  }

  TEST_CASE("an engine takes its context and device from the caller's queue") {
    const Engine own;
    const compute::command_queue queue = unordered_queue(own);
    const Engine engine(queue.get());
    CHECK(engine.queue() == queue.get());
    CHECK(engine.context() == own.context());
    CHECK(engine.device().id == own.device().id);
  }
}

// The suites below need the drivers that tests/CMakeLists.txt arranges for them.

TEST_CASE("each device of a context has its own plans" * doctest::test_suite("two-devices") *
          doctest::skip()) {
  const std::vector<compute::device> siblings =
      compute::device(find_device().id).platform().devices();
  WARN_MESSAGE(siblings.size() > 1, "the platform has only one device");
  const compute::context context(siblings);
  const Engine first(compute::command_queue(context, siblings.front()).get());
  const Engine last(compute::command_queue(context, siblings.back()).get());

  const Fft problem{.shape = {37, 64}};
  check(first, problem);
  const Transform plan = check(last, problem);
  if (siblings.size() > 1) {
    CHECK_THROWS_WITH_AS(plan.forward(first.queue(), {}, {}),
                         Contains("queue belongs to another device"), InvalidArgument);
  }
}

TEST_CASE("a machine without OpenCL is told what to install" * doctest::test_suite("no-platform") *
          doctest::skip()) {
  CHECK_THROWS_WITH_AS((void)devices(), Contains("no OpenCL platform"), Unsupported);
  CHECK_THROWS_WITH_AS(Engine(), Contains("PoCL"), Unsupported);
}

}  // namespace papilio::test
