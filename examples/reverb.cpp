// A stereo convolution reverb that plays block after block. Each block is convolved together with
// the samples that came before it, and Mode::valid keeps just the block's own outputs.

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

#include <papilio/papilio.hpp>

namespace {

constexpr std::size_t channels = 2;
constexpr std::size_t block = 4096;
constexpr std::size_t taps = 48000;  // One second.
constexpr std::size_t window = taps - 1 + block;

/// Every array holds one channel after the other.
class Reverb {
 public:
  Reverb(const papilio::Engine& engine, const std::vector<float>& response)
      : convolver_(engine.plan(papilio::Convolution{.shape = {channels, window},
                                                    .filter_shape = {channels, taps},
                                                    .mode = papilio::Mode::valid})),
        room_(convolver_.prepare(response)),
        recent_(channels * window) {}

  std::vector<float> play(const std::vector<float>& dry) {
    for (std::size_t channel = 0; channel < channels; ++channel) {
      float* const first = &recent_[channel * window];
      std::copy_n(&dry[channel * block], block, std::shift_left(first, first + window, block));
    }
    std::vector<float> wet(dry.size());
    convolver_.forward(room_, recent_, wet);
    return wet;
  }

 private:
  papilio::Convolver convolver_;
  papilio::Filter room_;
  std::vector<float> recent_;
};

/// Noise that dies away by 60 dB, as in a hall.
std::vector<float> hall_response() {
  std::mt19937 generator(1);
  std::uniform_real_distribution<float> noise(-1, 1);
  std::vector<float> response(channels * taps);
  for (std::size_t i = 0; i < response.size(); ++i) {
    response[i] = noise(generator) * std::pow(1e-3F, static_cast<float>(i % taps) / taps);
  }
  return response;
}

}  // namespace

int main() try {
  const std::vector<float> response = hall_response();
  Reverb reverb(papilio::Engine(), response);

  // A clap in the first block should bring back the whole response, and then silence.
  constexpr std::size_t clap = 1000;
  double squared_error = 0;
  for (std::size_t start = 0; start < clap + taps + block; start += block) {
    std::vector<float> dry(channels * block);
    if (start == 0) dry[clap] = dry[block + clap] = 1;
    const std::vector<float> wet = reverb.play(dry);

    for (std::size_t i = 0; i < wet.size(); ++i) {
      const std::size_t time = start + i % block;
      const bool rings = time >= clap && time < clap + taps;
      const float echo = rings ? response[i / block * taps + time - clap] : 0;
      squared_error += std::pow(wet[i] - echo, 2);
    }
  }
  const double error = std::sqrt(
      squared_error / std::inner_product(response.begin(), response.end(), response.begin(), 0.0));
  std::cout << "the echo differs from the hall's response by " << error << " of its size\n";
  return error < 1e-6 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
