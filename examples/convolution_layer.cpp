// A 3 x 3 convolution whose channels are mixed by butterflies, like torch_butterfly's
// ButterflyConv2d: each tap has its own weights and its own shifted copy of the image, and the
// result is the mean over the taps. Taps are the layer's `groups`. Pixels are its `columns`, so
// images stay in the order (channels, height, width).

#include <cmath>
#include <iostream>
#include <random>
#include <vector>

#include <papilio/papilio.hpp>

namespace {

constexpr std::size_t kernel = 3;
constexpr std::size_t taps = kernel * kernel;
constexpr std::size_t in_channels = 12;
constexpr std::size_t out_channels = 20;
constexpr std::size_t side = 10;
constexpr std::size_t pixels = side * side;

/// What a tap sees from a pixel, with zeros around the image.
float seen(const std::vector<float>& image, std::size_t channel, std::size_t pixel,
           std::size_t tap) {
  const std::size_t y = pixel / side + tap / kernel - kernel / 2;  // Wraps if it is negative.
  const std::size_t x = pixel % side + tap % kernel - kernel / 2;
  return y < side && x < side ? image[channel * pixels + y * side + x] : 0;
}

std::vector<float> convolve(const papilio::Factors& factors, const std::vector<float>& image) {
  std::vector<float> shifted;  // (taps, in_channels, pixels)
  for (std::size_t tap = 0; tap < taps; ++tap) {
    for (std::size_t i = 0; i < image.size(); ++i) {
      shifted.push_back(seen(image, i / pixels, i % pixels, tap));
    }
  }

  const papilio::Engine engine;
  const papilio::Layer layer = engine.plan(factors.layer);
  const papilio::Tensor twiddle(engine, factors.twiddle, factors.layer.scalar);
  std::vector<float> mixed(taps * out_channels * pixels);
  layer.forward({twiddle}, shifted, mixed);

  std::vector<float> result(out_channels * pixels);
  for (std::size_t i = 0; i < mixed.size(); ++i) result[i % result.size()] += mixed[i] / taps;
  return result;
}

/// One value of an ordinary convolution, with weights of shape (taps, out_channels, in_channels).
double convolve_directly(const std::vector<double>& weights, const std::vector<float>& image,
                         std::size_t out, std::size_t pixel) {
  double sum = 0;
  for (std::size_t tap = 0; tap < taps; ++tap) {
    for (std::size_t in = 0; in < in_channels; ++in) {
      sum += weights[(tap * out_channels + out) * in_channels + in] * seen(image, in, pixel, tap);
    }
  }
  return sum / taps;
}

}  // namespace

int main() try {
  const papilio::Factors factors = papilio::initialize(
      {.in_size = in_channels, .out_size = out_channels, .groups = taps, .columns = pixels});
  std::vector<float> image(in_channels * pixels);
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  for (float& value : image) value = normal(random);

  const std::vector<float> result = convolve(factors, image);

  const std::vector<double> weights = papilio::to_dense(factors);
  double squared_error = 0;
  double squared_norm = 0;
  for (std::size_t i = 0; i < result.size(); ++i) {
    const double expected = convolve_directly(weights, image, i / pixels, i % pixels);
    squared_error += std::pow(result[i] - expected, 2);
    squared_norm += std::pow(expected, 2);
  }
  const double error = std::sqrt(squared_error / squared_norm);
  std::cout << "relative error against direct convolution: " << error << '\n';
  return error < 1e-6 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
