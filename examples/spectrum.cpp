// Finds the frequency of a tone, with arrays on the host and no OpenCL in sight.

#include <algorithm>
#include <cmath>
#include <complex>
#include <iostream>
#include <numbers>
#include <vector>

#include <papilio/papilio.hpp>

int main() try {
  constexpr int length = 1024;
  std::vector<float> signal(length);
  for (int i = 0; i < length; ++i) {
    signal[i] = static_cast<float>(3 * std::cos(2 * std::numbers::pi * 50 * i / length));
  }

  const papilio::Engine engine;
  const auto fft = engine.plan(
      papilio::Fft{.shape = {length}, .norm = papilio::Norm::forward, .real_input = true});
  std::vector<std::complex<float>> spectrum(length);
  fft.forward(signal, spectrum);

  // The upper half mirrors the lower, and holds the other half of the amplitude.
  const auto peak = std::ranges::max_element(spectrum.begin(), spectrum.begin() + length / 2, {},
                                             [](auto bin) { return std::abs(bin); });
  std::cout << "bin " << peak - spectrum.begin() << ", amplitude " << 2 * std::abs(*peak) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
