#include <algorithm>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {

TEST_SUITE("runtime") {
  TEST_CASE("host arrays may lie anywhere, even on each other") {
    constexpr std::size_t length = 64;
    const Transform plan = Engine().plan(Fft{.shape = {37, length}});
    const Values input = random_values(complex_f32, 37 * length);
    const std::vector<std::byte> input_bytes = encode(input, complex_f32);
    const std::size_t size = input_bytes.size();

    // In bytes: apart, the same, overlapping, and aligned only as far as C++ demands.
    const std::vector<std::pair<std::size_t, std::size_t>> starts{
        {0, size}, {0, 0}, {0, 8}, {4, size + 4}};
    for (const auto& start : starts) {
      INFO("in at ", start.first, ", out at ", start.second);
      std::vector<std::byte> memory(2 * size + 4);
      const std::span in = std::span(memory).subspan(start.first, size);
      const std::span out = std::span(memory).subspan(start.second, size);
      std::ranges::copy(input_bytes, in.begin());
      plan.forward({in, complex_f32}, {out, complex_f32});
      check_spectra(decode(out, complex_f32), input, length);
    }
  }

  TEST_CASE("vectors go there and back") {
    const Transform plan = Engine().plan(Hadamard{.size = 2});
    const std::vector<float> signal{3, 1};
    std::vector<float> result(2);
    plan.forward(signal, result);
    CHECK(result == std::vector<float>{4, 2});
    plan.inverse(result, result);
    CHECK(result == signal);
  }

  TEST_CASE("the gaps of a host array are kept, and it may end in one") {
    using Complex = std::complex<float>;
    const Transform plan = Engine().plan(Fft{.shape = {2}, .output = {.strides = {2}}});
    const std::vector<Complex> signal{3, 1};
    // At the second start even a CPU needs a copy, since OpenCL aligns complex numbers whole.
    for (const std::size_t start : {0, 1}) {
      std::vector<float> memory(9, 7);
      const std::span parts = std::span(memory).subspan(start, 8);
      plan.forward(signal, {std::as_writable_bytes(parts), complex_f32});
      CHECK(std::ranges::equal(parts, std::vector<float>{4, 0, 7, 7, 2, 0, 7, 7}));
    }
    std::vector<Complex> too_short(2);
    CHECK_REFUSED(plan.forward(signal, too_short), "needs at least 3");
  }

  TEST_CASE("a real transform runs in place on one vector") {
    const Transform plan = Engine().plan(padded({.shape = {2, 2}}));
    std::vector<float> rows{3, 1, 0, 0, 5, 2, 0, 0};
    plan.forward(rows, rows);
    CHECK(rows == std::vector<float>{4, 0, 2, 0, 7, 0, 3, 0});
    plan.inverse(rows, rows);
    CHECK(std::vector{rows[0], rows[1], rows[4], rows[5]} == std::vector<float>{3, 1, 5, 2});

    rows.pop_back();
    CHECK_REFUSED(plan.forward(rows, rows), "out has 7 real f32 elements");
  }

  TEST_CASE("16-bit elements name their format") {
    const Transform plan = Engine().plan(Rfft{.shape = {2}, .scalar = Scalar::f16});
    std::vector<ComplexOf<Float16>> spectrum(2);
    plan.forward(std::vector<Float16>{{0x4200}, {0x3c00}}, spectrum);  // 3 and 1
    CHECK(spectrum[0].real.bits == 0x4400);
    CHECK(spectrum[1].real.bits == 0x4000);
    CHECK_REFUSED(plan.forward(std::vector<BFloat16>(2), spectrum), "in has 2 real bf16 elements");
  }

  TEST_CASE("a layer takes its parameters and its rows from the host") {
    const Engine engine;
    const Layer layer = engine.plan(Butterfly{.in_size = 2, .bias = true});
    const Tensor twiddle(engine, std::vector<float>{1, 2, 3, 4});
    const Tensor bias(engine, std::vector<float>{10, 20});
    std::vector<float> result(2);
    layer.forward({twiddle, bias}, std::vector<float>{5, 6}, result);
    CHECK(result == std::vector<float>{27, 59});
    layer.forward({twiddle, bias}, result, result);
    CHECK(result == std::vector<float>{155, 337});
  }
}

}  // namespace papilio::test
