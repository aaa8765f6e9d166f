#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "verify/suites.hpp"

namespace papilio::verify {

struct Options : Sweep {
  std::vector<std::string> cases;
  bool sweep = false;
  bool list = false;
  double seconds = std::numeric_limits<double>::infinity();  ///< No case starts after these.
  std::optional<std::string> json;
};

/// Reads "i/n" into the sweep. Throws InvalidArgument.
void set_shard(Sweep& sweep, const std::string& text);

/// Throws Error if a case fails, once all have run or the device is lost.
void run_verify(const std::string& device_selector, const Options& options);

}  // namespace papilio::verify
