// Blurs a real volume in the memory that it came in: a 3-D real FFT in place, a filter on the
// spectrum, and the inverse.

#include <cmath>
#include <complex>
#include <iostream>
#include <numbers>
#include <vector>

#include <papilio/papilio.hpp>

int main() try {
  constexpr std::size_t side = 30;
  papilio::Rfft problem{.shape = {side, side, side}, .axes = {0, 1, 2}};
  problem.input.strides = papilio::padded_strides(problem);  // Rows of 32 floats hold 16 bins.
  const papilio::Engine engine;
  const auto fft = engine.plan(problem);

  const std::vector<std::size_t>& strides = problem.input.strides;
  std::vector<float> volume(side * strides[0]);
  const std::size_t centre = side / 2 * (strides[0] + strides[1] + strides[2]);
  volume[centre] = 64;

  fft.forward(volume, volume);

  // The spectrum of the weights 1/4, 1/2, 1/4 along one axis.
  const auto gain = [](std::size_t bin) {
    return static_cast<float>(1 +
                              std::cos(2 * std::numbers::pi * static_cast<double>(bin) / side)) /
           2;
  };
  const std::vector<std::size_t> bins = papilio::spectrum_shape(problem);
  auto* bin = reinterpret_cast<std::complex<float>*>(volume.data());
  for (std::size_t z = 0; z < bins[0]; ++z) {
    for (std::size_t y = 0; y < bins[1]; ++y) {
      for (std::size_t x = 0; x < bins[2]; ++x) *bin++ *= gain(z) * gain(y) * gain(x);
    }
  }

  fft.inverse(volume, volume);

  std::cout.precision(3);
  std::cout << "centre " << volume[centre] << ", beside it " << volume[centre + strides[1]] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
