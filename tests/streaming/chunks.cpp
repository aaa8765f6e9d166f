// Calls on host data that a device cannot hold, against the same calls on one that can.

#include <functional>
#include <thread>

#include <doctest/doctest.h>
#include <papilio/papilio.hpp>

#include "support/floats.hpp"

namespace papilio::test {
namespace {

using doctest::Contains;

constexpr std::size_t limit_bytes = 4096;

const Engine& roomy() {
  static const Engine engine;
  return engine;
}

Engine cramped(std::size_t local_bytes = 32 << 10) {
  DeviceLimits limits = roomy().device().limits;
  limits.max_allocation_bytes = limit_bytes;
  limits.local_bytes = std::min(limits.local_bytes, local_bytes);
  return {roomy().queue(), limits};
}

HostInput complex_in(std::span<const float> values) {
  return {std::as_bytes(values), {.complex = true}};
}

HostOutput complex_out(std::span<float> values) {
  return {std::as_writable_bytes(values), {.complex = true}};
}

/// `call` gets random arrays of these sizes. All of `out` is compared, gaps included.
void check_streamed(std::size_t in_floats, std::size_t out_floats,
                    const std::function<void(const Engine&, const Floats&, Floats&)>& call,
                    const Engine& engine = cramped()) {
  REQUIRE(std::max(in_floats, out_floats) * sizeof(float) > limit_bytes);
  const Floats in = random_floats(in_floats);
  Floats expected = random_floats(out_floats, 2);
  Floats actual = expected;
  call(roomy(), in, expected);
  call(engine, in, actual);
  CHECK(agree(actual, expected));
}

void check_streamed(const Fft& problem, std::size_t inputs, std::size_t outputs) {
  check_streamed(2 * inputs, 2 * outputs, [&](const Engine& engine, const Floats& in, Floats& out) {
    engine.plan(problem).forward(complex_in(in), complex_out(out));
  });
}

}  // namespace

TEST_CASE("rows go through in chunks, of which the last is shorter") {
  check_streamed({.shape = {101, 16}}, 1616, 1616);
  check_streamed(1818, 1616, [](const Engine& engine, const Floats& in, Floats& out) {
    engine.plan(Rfft{.shape = {101, 16}}).inverse(complex_in(in), out);
  });
  check_streamed(1616, 1616, [](const Engine& engine, const Floats& in, Floats& out) {
    engine.plan(Hadamard{.batch = 101, .size = 16}).forward(in, out);
  });
}

TEST_CASE("the batch may be innermost, or need cutting along two axes") {
  check_streamed({.shape = {16, 101}, .axes = {0}}, 1616, 1616);
  check_streamed({.shape = {3, 16, 45}, .axes = {1}}, 2160, 2160);
}

TEST_CASE("strides are honoured and gaps are kept") {
  // Overlapping frames to columns with gaps.
  check_streamed(
      {.shape = {101, 16}, .input = {.strides = {5, 1}}, .output = {.strides = {2, 210}}}, 516,
      3360);
  // One transform, whose elements fit although their extent does not.
  check_streamed({.shape = {16}, .input = {.strides = {100}}}, 1600, 16);
}

TEST_CASE("planes go through together") {
  check_streamed(3232, 3232, [](const Engine& engine, const Floats& in, Floats& out) {
    const auto planes = [](auto both) { return std::pair(both.first(1616), both.last(1616)); };
    const auto [real, imaginary] = planes(std::span(in));
    const auto [real_out, imaginary_out] = planes(std::span(out));
    engine.plan(Fft{.shape = {101, 16}, .input = {.planar = true}, .output = {.planar = true}})
        .forward({real, imaginary}, {real_out, imaginary_out});
  });
}

TEST_CASE("no chunk overwrites the input of another") {
  Rfft problem{.shape = {101, 16}};
  SUBCASE("padded rows") { problem.input.strides = padded_strides(problem); }
  SUBCASE("dense rows, which grow") {}
  check_streamed(0, 1818, [&](const Engine& engine, const Floats&, Floats& both) {
    engine.plan(problem).forward(both, both);
  });
}

TEST_CASE("a result may start within its input") {
  check_streamed(0, 4000, [](const Engine& engine, const Floats&, Floats& both) {
    engine.plan(Fft{.shape = {101, 16}})
        .forward(complex_in(std::span(both).first(3232)), complex_out(std::span(both).last(3232)));
  });
}

TEST_CASE("hooks number the elements of the whole array") {
  const Hooks hooks{
      .load = {"float2 tilt(float2 x, ulong i, __global const float* w) { return x * w[i % 97]; }",
               "tilt",
               {"__global const float*"}},
      .store = {"float mark(float2 x, ulong i, float step) { return x.x + step * i; }",
                "mark",
                {"float"}},
      .stores_real = true};
  const Fft problem{.shape = {3, 16, 45}, .axes = {1}};
  check_streamed(4320, 2160, [&](const Engine& engine, const Floats& in, Floats& out) {
    const Tensor window(engine, random_floats(97));
    const Transform plan = engine.plan(problem, hooks);
    CHECK_THROWS_WITH_AS(plan.forward(complex_in(in), out), Contains("missing"), InvalidArgument);
    plan.with({window, 0.01F}).forward(complex_in(in), out);
  });
}

TEST_CASE("each chunk meets the filters of its own channels") {
  Convolution problem{.shape = {3, 41, 28}, .mode = Mode::same};
  std::size_t taps = 41UL * 5;
  SUBCASE("one filter") {
    problem.filter_shape = {1, 1, 5};
    taps = 5;
  }
  SUBCASE("more spectra than the device holds") { problem.filter_shape = {1, 41, 5}; }
  SUBCASE("channels last") {
    problem = {.shape = {3, 28, 41}, .filter_shape = {1, 5, 41}, .axes = {1}, .mode = Mode::same};
  }
  check_streamed(3444, 3444, [&](const Engine& engine, const Floats& in, Floats& out) {
    const Convolver plan = engine.plan(problem);
    plan.forward(plan.prepare(random_floats(taps, 3)), in, out);
  });
}

TEST_CASE("a filter from the device serves the chunks after its taps have changed") {
  check_streamed(3444, 3444, [](const Engine& engine, const Floats& in, Floats& out) {
    const Convolver plan = engine.plan(
        Convolution{.shape = {41, 3, 28}, .filter_shape = {1, 3, 5}, .mode = Mode::same});
    const Tensor taps(engine, random_floats(16, 3));
    const Filter filter = plan.prepare(engine.queue(), {Buffer(taps).memory, 1});
    taps.write(Floats(16));
    plan.forward(filter, in, out);
  });
}

TEST_CASE("layers are cut along their rows and columns") {
  check_streamed(2160, 1350, [](const Engine& engine, const Floats& in, Floats& out) {
    const Tensor twiddle(engine, random_floats(2UL * 48, 3));
    const Tensor bias(engine, random_floats(10, 4));
    engine
        .plan(Butterfly{
            .batch = 1, .in_size = 8, .out_size = 5, .bias = true, .groups = 2, .columns = 135})
        .forward({twiddle, bias}, in, out);
  });
  check_streamed(1616, 1616, [](const Engine& engine, const Floats& in, Floats& out) {
    const Tensor first(engine, random_floats(64, 3));
    const Tensor second(engine, random_floats(64, 4));
    engine.plan(Monarch{.batch = 101, .in_size = 16}).forward({first, second}, in, out);
  });
}

TEST_CASE("scratch beyond one allocation stops only a call on buffers") {
  const Engine engine = cramped(1024);
  const Dct problem{.shape = {11, 256}};
  const Transform plan = engine.plan(problem);
  REQUIRE(plan.scratch_bytes() > limit_bytes);
  const Tensor from(roomy(), {}, 2816);
  const Tensor to(roomy(), {}, 2816);
  CHECK_THROWS_WITH_AS(plan.forward(engine.queue(), from, to), Contains("scratch needs"),
                       Unsupported);
  check_streamed(
      2816, 2816,
      [&](const Engine& on, const Floats& in, Floats& out) { on.plan(problem).forward(in, out); },
      engine);
}

TEST_CASE("a transform that cannot fit is refused with the sizes") {
  Floats rows(3UL * 2048);
  CHECK_THROWS_WITH_AS(cramped().plan(Hadamard{.batch = 3, .size = 2048}).forward(rows, rows),
                       Contains("one transform needs 8192 bytes for in"), Unsupported);
  CHECK_THROWS_WITH_AS((void)cramped(1024).plan(Fft{.shape = {3, 1009}}),
                       Contains("the scratch of one transform needs"), Unsupported);
}

TEST_CASE("threads stream large arrays through one plan") {
  constexpr std::size_t rows = 150'001;  // Chunks of several pieces, and a shorter one.
  // Even a CPU copies an input that it overwrites with another type.
  const Transform plan = roomy().plan(Rfft{.shape = {rows, 14}, .input = {.strides = {16, 1}}});
  const auto check_in_place = [&](unsigned seed) {
    Floats values = random_floats(rows * 16, seed);
    Floats expected(values.size());
    plan.forward(values, complex_out(expected));
    plan.forward(values, values);
    CHECK(agree(values, expected));
  };
  const std::jthread other(check_in_place, 2);
  check_in_place(1);
}

}  // namespace papilio::test
