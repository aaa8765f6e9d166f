#pragma once

// The commands that describe devices and plans.

#include <optional>
#include <string>

namespace papilio::tools {

struct DevicesOptions {
  std::optional<std::string> json;
};

struct ExplainOptions {
  std::string case_name;
  bool source = false;
};

void run_devices(const std::string& device_selector, const DevicesOptions& options);
void run_explain(const std::string& device_selector, const ExplainOptions& options);

}  // namespace papilio::tools
