#pragma once

#include <optional>
#include <string>

#include <papilio/factors.hpp>

#include "cli/transforms.hpp"

namespace papilio::tools {

struct ButterflyOptions : Files {
  std::string weights;
  LoadOptions load{};  ///< But for in_size, which the input gives.
  std::optional<std::string> bias{};
  int axis = -1;
  bool transpose = false;
  bool conjugate = false;
  bool real_output = false;
  std::optional<std::string> grad_output{};
  std::string grads{};  ///< A folder.
};

void run_butterfly(const std::string& device_selector, const ButterflyOptions& options);

}  // namespace papilio::tools
