#include <filesystem>

#include "../support/sandbox.hpp"
#include "rig.hpp"

namespace papilio::test {
namespace {

void check_same(const papilio_device& device, const Device& expected) {
  CHECK(device.id == expected.id);
  CHECK((device.kind == PAPILIO_DEVICE_CPU) == (expected.kind == DeviceKind::cpu));
  CHECK(device.name == expected.name);
  CHECK(device.platform == expected.platform);
  CHECK(device.driver == expected.driver);
  CHECK(device.limits.local_bytes == expected.limits.local_bytes);
  CHECK(device.limits.vector_bytes == expected.limits.vector_bytes);
  CHECK(device.limits.fp64 == expected.limits.fp64);
}

TEST_CASE("devices are listed and found") {
  const std::vector<Device> expected = devices();
  papilio_device* first = nullptr;
  std::size_t count = 0;
  succeed(papilio_devices, &first, &count);
  const Owned all(first);
  REQUIRE(count == expected.size());
  for (std::size_t i = 0; i < count; ++i) check_same(first[i], expected[i]);
  check_same(*make<papilio_device>(papilio_find_device, "0"), expected[0]);
  check_same(*make<papilio_device>(papilio_find_device, nullptr), find_device());
}

TEST_CASE_FIXTURE(Rig, "an engine takes a queue or a selector, and limits with either") {
  check_same(*papilio_engine_device(engine), cpp.device());
  const papilio_limits limits{.max_group_size = 32};
  papilio_engine_options options{.queue = queue, .limits = &limits};
  const auto borrower = make<papilio_engine>(papilio_engine_create, &options);
  CHECK(papilio_engine_queue(borrower) == queue);
  CHECK(papilio_engine_context(borrower) == cpp.context());
  CHECK(papilio_engine_device(borrower)->limits.max_group_size == 32);
  CHECK(papilio_engine_device(borrower)->limits.local_bytes == DeviceLimits{}.local_bytes);

  options.device = "0";
  papilio_engine* none = nullptr;
  CHECK(failure(papilio_engine_create, &options, &none).starts_with(invalid("options has both")));
  options.queue = nullptr;
  const auto own = make<papilio_engine>(papilio_engine_create, &options);
  CHECK(papilio_engine_context(own) != cpp.context());
  CHECK(papilio_engine_device(own)->limits.max_group_size == 32);
  options.device = "no such device";
  CHECK(failure(papilio_engine_create, &options, &none).starts_with(invalid("no device matches")));
}

TEST_CASE_FIXTURE(Sandbox, "the cache is moved or switched off") {
  const auto is_filled = [](const papilio_cache& cache) {
    const papilio_engine_options options{.cache = cache};
    const papilio_hadamard problem{.size = 4};
    make<papilio_plan>(papilio_plan_hadamard, make<papilio_engine>(papilio_engine_create, &options),
                       &problem, nullptr);
    return std::filesystem::exists(cache.folder) && !std::filesystem::is_empty(cache.folder);
  };
  CHECK(is_filled({.folder = "moved", .max_bytes = 1 << 24}));
  CHECK_FALSE(is_filled({.folder = "off", .max_bytes = 1 << 24, .disabled = true}));
}

TEST_CASE_FIXTURE(Rig, "a tensor converts between precisions") {
  const std::vector<double> values{1, 2, 3, 4};
  const auto copy =
      make<papilio_tensor>(papilio_tensor_from_host, engine,
                           papilio_host_input{values.data(), 4, PAPILIO_F64}, PAPILIO_F32);
  Floats read(4);
  CHECK(clEnqueueReadBuffer(queue, papilio_tensor_buffer(copy).memory, CL_TRUE, 0, 16, read.data(),
                            0, nullptr, nullptr) == CL_SUCCESS);
  CHECK(read == Floats{1, 2, 3, 4});

  const auto pairs = make<papilio_tensor>(papilio_tensor_create, engine, PAPILIO_COMPLEX_F32, 2UL);
  succeed(papilio_tensor_read, pairs, output(read));
  CHECK(read == Floats(4));
  succeed(papilio_tensor_write, pairs, input({5, 6, 7, 8}));
  succeed(papilio_tensor_read, pairs, output(read));
  CHECK(read == Floats{5, 6, 7, 8});
}

TEST_CASE("null handles are harmless where no status can say so") {
  papilio_engine_destroy(nullptr);
  papilio_plan_destroy(nullptr);
  papilio_filter_destroy(nullptr);
  papilio_tensor_destroy(nullptr);
  papilio_optimizer_destroy(nullptr);
  papilio_free(nullptr);
  CHECK(papilio_engine_device(nullptr) == nullptr);
  CHECK(papilio_engine_context(nullptr) == nullptr);
  CHECK(papilio_engine_queue(nullptr) == nullptr);
  CHECK(papilio_tensor_buffer(nullptr).memory == nullptr);
}

}  // namespace
}  // namespace papilio::test
