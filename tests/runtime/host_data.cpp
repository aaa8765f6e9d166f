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

  TEST_CASE("a layer takes its parameters and its rows from the host") {
    const Layer layer = Engine().plan(Butterfly{.in_size = 2, .bias = true});
    const Weights weights =
        layer.prepare(std::vector<float>{1, 2, 3, 4}, std::vector<float>{10, 20});
    std::vector<float> result(2);
    layer.forward(weights, std::vector<float>{5, 6}, result);
    CHECK(result == std::vector<float>{27, 59});
  }
}

}  // namespace papilio::test
