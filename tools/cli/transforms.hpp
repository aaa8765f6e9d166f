#pragma once

// The commands that transform a .npy file.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <papilio/convolution.hpp>
#include <papilio/plans.hpp>
#include <papilio/problems.hpp>

namespace papilio::tools {

struct Files {
  std::string input;
  std::string output;
};

struct FourierOptions : Files {
  std::vector<int> axes{-1};
  Norm norm = Norm::backward;
};

struct FftOptions : FourierOptions {
  bool inverse = false;

  [[nodiscard]] Direction direction() const {
    return inverse ? Direction::inverse : Direction::forward;
  }
};

struct IrfftOptions : FourierOptions {
  std::optional<std::size_t> length;
};

struct DctOptions : FftOptions {
  int type = 2;
};

struct ConvolveOptions : Files {
  std::string filter;
  std::vector<int> axes{-1};
  Mode mode = Mode::full;
  bool correlate = false;
};

struct HadamardOptions : Files {
  Norm norm = Norm::backward;
  double scale = 1;
  bool inverse = false;
  std::optional<std::size_t> group;
  std::optional<std::string> signs;
  std::optional<std::string> outer;
};

void run_fft(const std::string& device_selector, const FftOptions& options);
void run_rfft(const std::string& device_selector, const FourierOptions& options);
void run_irfft(const std::string& device_selector, const IrfftOptions& options);
void run_dct(const std::string& device_selector, const DctOptions& options);
void run_dst(const std::string& device_selector, const DctOptions& options);
void run_convolve(const std::string& device_selector, const ConvolveOptions& options);
void run_hadamard(const std::string& device_selector, const HadamardOptions& options);

}  // namespace papilio::tools
