// A program of its own, because it replaces operator new.

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include <doctest/doctest.h>
#include <papilio/papilio.hpp>

namespace {

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
thread_local std::size_t allocations = 0;
std::atomic<std::size_t> live_bytes = 0;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

/// Of the second call: the first may compile, or make room for scratch.
template <typename Call>
std::size_t allocations_of(const papilio::Engine& engine, const Call& call) {
  call();
  clFinish(engine.queue());
  const std::size_t before = allocations;
  call();
  const std::size_t made = allocations - before;
  clFinish(engine.queue());
  return made;
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  void* const memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  ++allocations;
  live_bytes += malloc_usable_size(memory);
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  live_bytes -= malloc_usable_size(memory);
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace papilio::test {

TEST_CASE("a call on buffers allocates nothing") {
  const Engine real;
  DeviceLimits limits = real.device().limits;
  limits.local_bytes = 1 << 10;
  const Engine engine(real.queue(), limits);
  cl_command_queue queue = engine.queue();
  const Tensor in(engine, {Scalar::f32, true}, 512);
  const Tensor out(engine, {Scalar::f32, true}, 512);
  const Tensor twiddle(engine, {}, 8);
  const Tensor gradient(engine, {}, 8);

  const Transform fft = engine.plan(Fft{.shape = {512}});
  REQUIRE(fft.scratch_bytes(Placement::in_place) > 0);
  const Event ready = fft.forward(queue, in, out);
  CHECK(allocations_of(engine, [&] { (void)fft.explain(); }) > 0);
  CHECK(allocations_of(engine, [&] { fft.forward(queue, in, out, {ready}); }) == 0);
  CHECK(allocations_of(engine, [&] { fft.inverse(queue, out, out); }) == 0);

  const Layer layer = engine.plan(Butterfly{.batch = 3, .in_size = 2});
  CHECK(allocations_of(engine, [&] { layer.forward(queue, {twiddle}, in, out); }) == 0);
  CHECK(allocations_of(engine, [&] {
          layer.backward(queue, {twiddle}, in, in, {out, gradient});
        }) == 0);

  const Convolver convolver = engine.plan(Convolution{.shape = {5}, .filter_shape = {2}});
  const Filter filter = convolver.prepare(queue, twiddle);
  CHECK(allocations_of(engine, [&] { convolver.forward(queue, filter, in, out); }) == 0);
}

TEST_CASE("ten thousand plans leave neither memory nor references behind") {
  const Engine engine;
  const auto references = [&] {
    cl_uint count = 0;
    REQUIRE(clGetContextInfo(engine.context(), CL_CONTEXT_REFERENCE_COUNT, sizeof(count), &count,
                             nullptr) == CL_SUCCESS);
    return count;
  };
  const cl_uint at_first = references();
  {
    const Fft problem{.shape = {3, 64}};
    const Transform kept = engine.plan(problem);
    const std::size_t before = live_bytes;
    constexpr std::size_t plans = 10'000;
    for (std::size_t i = 0; i < plans; ++i) (void)engine.plan(problem);
    CHECK(live_bytes < before + plans);
  }
  CHECK(references() == at_first);
}

}  // namespace papilio::test
