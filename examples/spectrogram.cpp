// A spectrogram in one kernel launch. Strides cut the signal into overlapping frames, a load hook
// windows them, and a store hook keeps the magnitude of each bin.

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numbers>
#include <vector>

#include <papilio/papilio.hpp>

namespace {

constexpr std::size_t frames = 200;
constexpr std::size_t length = 512;
constexpr std::size_t hop = 128;
constexpr std::size_t bins = length / 2 + 1;

constexpr const char* taper = R"(
  float taper(float sample, ulong index, __global const float* window) {
    return sample * window[index];
  })";

constexpr const char* magnitude = R"(
  float magnitude(float2 bin, ulong index) { return length(bin); })";

float cosine(std::size_t cycles, std::size_t sample) {
  return static_cast<float>(
      std::cos(2 * std::numbers::pi * static_cast<double>(cycles * sample) / length));
}

}  // namespace

int main() try {
  // A tone of amplitude 3 that jumps an octave half way through.
  std::vector<float> signal((frames - 1) * hop + length);
  for (std::size_t i = 0; i < signal.size(); ++i) {
    signal[i] = 3 * cosine(i < signal.size() / 2 ? 40 : 80, i);
  }
  std::vector<float> hann(length);
  for (std::size_t i = 0; i < length; ++i) hann[i] = (1 - cosine(1, i)) / 2;

  const papilio::Engine engine;
  const papilio::Tensor window(engine, hann);
  // The window halves a tone, and so does keeping half of the spectrum.
  const papilio::Rfft problem{
      .shape = {frames, length}, .scale = 4.0 / length, .input = {.strides = {hop, 1}}};
  const papilio::Hooks hooks{.load = {taper, "taper", {"__global const float*"}, 512},
                             .store = {magnitude, "magnitude"},
                             .stores_real = true};
  const auto spectrogram = engine.plan(problem, hooks).with({window});

  std::vector<float> levels(frames * bins);
  spectrogram.forward(signal, levels);

  std::cout << spectrogram.passes() << " launch";
  for (const std::size_t frame : {std::size_t{1}, frames - 1}) {
    const float* const first = &levels[frame * bins];
    const float* const peak = std::max_element(first, first + bins);
    std::cout << "; frame " << frame << ": bin " << peak - first << ", amplitude " << *peak;
  }
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
