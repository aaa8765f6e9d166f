#pragma once

// The commands that transform a .npy file.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <papilio/problems.hpp>

namespace papilio::tools {

struct Files {
  std::string input;
  std::string output;
};

struct FftOptions : Files {
  std::vector<int> axes{-1};
  bool inverse = false;
  Norm norm = Norm::backward;
};

struct HadamardOptions : Files {
  Norm norm = Norm::backward;
  std::optional<std::size_t> group;
};

struct ButterflyOptions : Files {
  std::string weights;
  std::optional<std::string> bias;
  std::optional<std::size_t> out_size;
  Stride stride = Stride::increasing;
};

void run_fft(const std::string& device_selector, const FftOptions& options);
void run_hadamard(const std::string& device_selector, const HadamardOptions& options);
void run_butterfly(const std::string& device_selector, const ButterflyOptions& options);

}  // namespace papilio::tools
