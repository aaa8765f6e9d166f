#pragma once

#include <optional>
#include <string>
#include <vector>

#include <papilio/tune.hpp>

namespace papilio::tools {

struct TuneCommand {
  std::vector<std::string> cases;
  double seconds = TuneOptions{}.seconds;  ///< For each search.
  std::optional<std::string> json;
};

void run_tune(const std::string& device_selector, const TuneCommand& options);

}  // namespace papilio::tools
