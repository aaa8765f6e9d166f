#include "bench/suites.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/operations.hpp"
#include "checks/dice.hpp"

namespace papilio::tools {
namespace {

constexpr std::array quick{
    "fft:f32:256",     "fft:f32:4096",      "fft:f32:1048576",    "fft:f32:1009",
    "fft:f32:256x256", "fft:f64:1024",      "rfft:f32:4096",      "dct2:f32:1024",
    "conv:f32:1024",   "hadamard:f32:1024", "butterfly:f32:1024",
};

constexpr std::array full{
    "fft:f32:64",
    "fft:f32:256",
    "fft:f32:1024",
    "fft:f32:4096",
    "fft:f32:8192",
    "fft:f32:16384",
    "fft:f32:32768",
    "fft:f32:65536",
    "fft:f32:262144",
    "fft:f32:1048576",
    "fft:f32:16777216",
    "fft:f32:1000",
    "fft:f32:1920",
    "fft:f32:6561",
    "fft:f32:44100",
    "fft:f32:1000000",
    "fft:f32:127",
    "fft:f32:1009",
    "fft:f32:4099",
    "fft:f32:10007",
    "fft:f32:65537",
    "fft:f32:1000003",
    "fft:f32:32x32",
    "fft:f32:64x64",
    "fft:f32:128x128",
    "fft:f32:256x256",
    "fft:f32:1024x1024",
    "fft:f32:1080x1920",
    "fft:f32:4096x4096",
    "fft:f32:16x16x16",
    "fft:f32:32x32x32",
    "fft:f32:128x128x128",
    "fft:f32:256x256x256",
    "fft:f64:1024",
    "fft:f64:4096",
    "fft:f64:1048576",
    "fft:f64:128x128x128",
    "rfft:f32:1024",
    "rfft:f32:4096",
    "rfft:f32:48000",
    "rfft:f32:65536",
    "rfft:f32:1048576",
    "rfft:f32:1024x1024",
    "rfft:f32:96x96x96",
    "dct2:f32:1024",
    "dct2:f32:512x512",
    "ifft:f32:4096",
    "ifft:f32:1048576",
    "irfft:f32:1024",
    "irfft:f32:4096",
    "irfft:f32:48000",
    "irfft:f32:65536",
    "irfft:f32:1048576",
    "irfft:f32:1024x1024",
    "irfft:f32:96x96x96",
    "dct3:f32:1024",
    "dct3:f32:512x512",
    "fft-window:f32:1024",
    "fft-window:f32:4096",
    "fft-window:f32:65536",
    "rfft-window:f32:1024",
    "rfft-window:f32:4096",
    "conv:f32:256",
    "conv:f32:1024",
    "conv:f32:4096",
    "conv:f32:16384",
    "conv:f32:65536",
    "causal:f32:256",
    "causal:f32:1024",
    "causal:f32:4096",
    "causal:f32:16384",
    "causal:f32:65536",
    "conv:f32:256x256",
    "fir:f32:1048576",
    "fir:f32:1024x1024",
    "butterfly:f32:64",
    "butterfly:f32:256",
    "butterfly:f32:1024",
    "butterfly:f32:2048",
    "butterfly:f32:4096",
    "butterfly:f32:16384",
    "butterfly:f32:65536",
    "hadamard:f32:128",
    "hadamard:f32:1024",
    "hadamard:f32:4096",
    "hadamard:f32:16384",
    "hadamard:f32:32768",
    "hadamard:bf16:128",
    "hadamard:bf16:1024",
    "hadamard:bf16:4096",
    "hadamard:bf16:16384",
    "hadamard:bf16:32768",
    "butterfly-grad:f32:64",
    "butterfly-grad:f32:256",
    "butterfly-grad:f32:1024",
    "butterfly-grad:f32:2048",
    "butterfly-grad:f32:4096",
    "butterfly-grad:f32:16384",
    "butterfly-grad:f32:65536",
    "butterfly:f32:1024:256",
    "butterfly-grad:f32:1024:256",
    "butterfly-step:f32:1024:256",
    "butterfly:bf16:1024",
    "hadamard:bf16:5120",
    "hadamard:bf16:14336",
    "hadamard-signs:bf16:4096",
    "monarch:f32:1024",
    "monarch:f32:4096",
    "monarch-grad:f32:1024",
};

/// Each runs with a batch of 1 and of 64, where the cost of a launch counts.
constexpr std::array small{
    "fft:f32:64",    "fft:f32:256",    "fft:f32:1024",    "fft:f32:4096",     "fft:f32:16384",
    "fft:f32:65536", "fft:f32:1000",   "fft:f32:44100",   "fft:f32:127",      "fft:f32:1009",
    "fft:f32:10007", "fft:f32:64x64",  "fft:f32:256x256", "fft:f32:32x32x32", "fft:f64:1024",
    "rfft:f32:1024", "rfft:f32:48000", "irfft:f32:4096",  "dct2:f32:1024",    "conv:f32:1024",
};

std::vector<std::string> small_cases() {
  std::vector<std::string> names;
  for (const int batch : {1, 64}) {
    for (const char* name : small) names.push_back(fmt::format("{}:{}", name, batch));
  }
  return names;
}

/// Each octave from 8 to 2^most_bits is as likely as any other, and so is each class of length.
std::size_t random_length(checks::Dice& dice, std::size_t most_bits) {
  const std::size_t power = std::size_t{16} << dice.below(most_bits - 3);
  const std::size_t length_class = dice.below(4);
  if (length_class == 0) return power;
  if (length_class == 1) return dice.smooth_length(power);
  return length_class == 2 ? dice.prime_length(power) : dice.any_length(power);
}

std::vector<std::string> random_cases(unsigned seed) {
  constexpr std::size_t most_bits = 21;  // Of a transform's size.
  checks::Dice dice(seed);
  std::vector<std::string> names;
  while (names.size() < 60) {
    const char* operation = dice.pick({"fft", "fft", "ifft", "rfft", "irfft", "dct2", "dct3"});
    const char* type = dice.one_in(4) ? "f64" : "f32";
    Shape shape(dice.pick<std::size_t>({1, 1, 1, 2, 2, 3}));
    for (std::size_t& length : shape) length = random_length(dice, most_bits / shape.size());
    std::string name = fmt::format("{}:{}:{}", operation, type, fmt::join(shape, "x"));
    if (find_operation(operation).family != Family::rfft) {
      if (dice.one_in(3)) name += ":in-place";
      if (shape.size() < 3 && dice.one_in(3)) name += ":strided";
    }
    if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  return names;
}

std::vector<std::string> names_of(Suite suite, unsigned seed) {
  if (suite == Suite::random) return random_cases(seed);
  if (suite == Suite::small) return small_cases();
  if (suite == Suite::full) return {full.begin(), full.end()};
  return {quick.begin(), quick.end()};
}

}  // namespace

std::vector<Case> suite_cases(Suite suite, const Device& device, unsigned seed) {
  std::vector<Case> cases;
  for (const std::string& name : names_of(suite, seed)) {
    Case work = parse_case(name);
    if (work.scalar != Scalar::f64 || device.limits.fp64) cases.push_back(std::move(work));
  }
  return cases;
}

}  // namespace papilio::tools
