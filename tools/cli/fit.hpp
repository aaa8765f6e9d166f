#pragma once

#include <string>

#include <papilio/fit.hpp>

namespace papilio::tools {

struct FitCommand : FitOptions {
  std::string matrix;
  std::string weights;
  bool verbose = false;
};

void run_fit(const std::string& device_selector, const FitCommand& command);

}  // namespace papilio::tools
