#include <limits>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

using doctest::Contains;

constexpr std::size_t length = 64;
constexpr std::size_t elements = 37 * length;

/// A plan with sound arguments, of which each test spoils one.
struct SoundCall {
  Engine engine;
  Transform plan = engine.plan(Fft{.shape = {elements / length, length}});
  cl_command_queue queue = engine.queue();
  compute::buffer in = allocate(elements);
  compute::buffer out = allocate(elements);

  [[nodiscard]] compute::buffer allocate(std::size_t count,
                                         cl_mem_flags flags = CL_MEM_READ_WRITE) const {
    return {compute::context(engine.context()), count * complex_f32.bytes(), flags};
  }
};

}  // namespace

TEST_SUITE("runtime") {
  TEST_CASE_FIXTURE(SoundCall, "null handles are refused") {
    CHECK_REFUSED(plan.forward(queue, {}, out.get()), "in is a null buffer");
    CHECK_REFUSED(plan.inverse(queue, in.get(), {}), "out is a null buffer");
    CHECK_REFUSED(plan.forward(nullptr, in.get(), out.get()), "queue is null");
    CHECK_REFUSED(Engine(nullptr), "queue is null");
    CHECK_REFUSED(Engine(Device{}), "device is empty");
  }

  TEST_CASE_FIXTURE(SoundCall, "a buffer must hold its array, whatever the offset") {
    CHECK_REFUSED(plan.forward(queue, allocate(elements - 1).get(), out.get()), "in is too small");
    constexpr std::size_t most = std::numeric_limits<std::size_t>::max();
    for (const std::size_t offset : {std::size_t{1}, most, most / complex_f32.bytes() + 1}) {
      CHECK_REFUSED(plan.forward(queue, in.get(), {out.get(), offset}), "out is too small");
    }
  }

  TEST_CASE_FIXTURE(SoundCall, "buffers and queues of another context are refused") {
    const SoundCall other;
    CHECK_REFUSED(plan.forward(queue, other.in.get(), out.get()), "in belongs to another context");
    CHECK_REFUSED(plan.forward(queue, in.get(), other.out.get()), "out belongs to another context");
    CHECK_REFUSED(plan.forward(other.queue, in.get(), out.get()),
                  "queue belongs to another context");
  }

  TEST_CASE_FIXTURE(SoundCall, "a buffer must allow what the passes do to it") {
    const compute::buffer read_only = allocate(elements, CL_MEM_READ_ONLY);
    const compute::buffer write_only = allocate(elements, CL_MEM_WRITE_ONLY);
    CHECK_REFUSED(plan.forward(queue, in.get(), read_only.get()), "out is read-only");
    CHECK_REFUSED(plan.forward(queue, write_only.get(), out.get()), "in is write-only");
    CHECK_NOTHROW(plan.forward(queue, read_only.get(), write_only.get()).wait());

    // The second pass of a Hadamard transform works in the output.
    const Transform two_passes =
        Engine(queue, tiny_gpu().device().limits).plan(Hadamard{.size = 2048});
    CHECK_REFUSED(two_passes.forward(queue, in.get(), write_only.get()), "out is write-only");
  }

  TEST_CASE_FIXTURE(SoundCall, "arrays in one buffer may touch, but not overlap") {
    const compute::buffer both = allocate(2 * elements);
    CHECK_REFUSED(plan.forward(queue, both.get(), {both.get(), elements - 1}),
                  "in and out overlap");
    CHECK_REFUSED(plan.forward(queue, {both.get(), 1}, both.get()), "in and out overlap");
    CHECK_NOTHROW(plan.forward(queue, both.get(), {both.get(), elements}).wait());
  }

  TEST_CASE_FIXTURE(SoundCall, "a sub-buffer is seen as part of its parent") {
    constexpr std::size_t origin = 512;  // 4 KiB, which is aligned enough for any device.
    const Values input = random_values(complex_f32, elements);
    const GuardedArray array(engine, complex_f32, input, origin);
    compute::buffer parent(Buffer(array).memory);
    const compute::buffer part = parent.create_subbuffer(
        CL_MEM_READ_WRITE, origin * complex_f32.bytes(), elements * complex_f32.bytes());

    CHECK_REFUSED(plan.forward(queue, parent.get(), part.get()), "in and out overlap");
    plan.forward(queue, part.get(), array).wait();
    check_spectra(array.read(), input, length);
  }

  TEST_CASE_FIXTURE(SoundCall, "in place, a real transform needs room for its spectrum") {
    const Transform real = engine.plan(padded({.shape = {2, 2}}));
    const compute::buffer rows = allocate(3);
    CHECK_REFUSED(real.forward(queue, rows.get(), rows.get()), "out is too small");
    CHECK_REFUSED(real.inverse(queue, rows.get(), rows.get()), "in is too small");
  }

  TEST_CASE_FIXTURE(SoundCall, "sizes beyond 32 bits do not wrap") {
    const Storage far_apart{.strides = {std::size_t{1} << 32, 1}};
    const Transform sparse = engine.plan(Fft{.shape = {2, 2}, .input = far_apart});
    CHECK_REFUSED(sparse.forward(queue, in.get(), out.get()), "needs 4294967298");
  }

  TEST_CASE_FIXTURE(SoundCall, "host arrays must have the plan's type and size") {
    std::vector<std::complex<float>> sound(elements);
    std::vector<std::complex<float>> longer(elements + 1);
    const std::vector<double> other_type(elements);
    CHECK_REFUSED(plan.forward(other_type, sound), "in has 2368 real f64 elements");
    CHECK_REFUSED(plan.inverse(sound, longer), "out has 2369 complex f32 elements");
  }

  TEST_CASE("a bad problem is refused at planning") {
    const Engine engine;
    CHECK_REFUSED(engine.plan(Fft{.shape = {4, 0}}), "shape");
    CHECK_REFUSED(engine.plan(Fft{.shape = {4}, .axes = {1}}), "axes");
    CHECK_REFUSED(engine.plan(Hadamard{.size = 6}), "size");
    CHECK_REFUSED(engine.plan(Butterfly{.in_size = 8, .blocks = 0}), "blocks");
    CHECK_REFUSED(engine.plan(Fft{.shape = Shape(65, 1)}), "shape");
    CHECK_REFUSED(engine.plan(Fft{.shape = Shape(9, 2), .axes = {0, 1, 2, 3, 4, 5, 6, 7, 8}}),
                  "axes");
    CHECK_REFUSED(engine.plan(Fft{.shape = {4, 4}, .input = {.strides = {1}}}), "strides");
    CHECK_REFUSED(engine.plan(Fft{.shape = {4, 4}, .output = {.strides = {2, 1}}}), "strides");
    CHECK_REFUSED(engine.plan(Rfft{.shape = {4}, .input = {.planar = true}}), "planar");
    CHECK_REFUSED(engine.plan(Dst{.shape = {4}, .type = 5}), "type");
    CHECK_THROWS_AS((void)engine.plan(Dct{.shape = {1}, .type = 1}), InvalidArgument);
  }

  TEST_CASE("what a device lacks is named") {
    const Engine real;
    const Engine modest(real.queue(), {.local_bytes = 1 << 10, .max_allocation_bytes = 1 << 16});
    CHECK_THROWS_WITH_AS((void)modest.plan(Fft{.shape = {8}, .scalar = Scalar::f64}),
                         Contains("f64"), Unsupported);
    CHECK_THROWS_WITH_AS(
        (void)modest.plan(Fft{.shape = {1 << 14}}).scratch_bytes(Placement::in_place),
        Contains("65536"), Unsupported);
  }
}

}  // namespace papilio::test
