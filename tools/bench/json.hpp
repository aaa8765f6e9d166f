#pragma once

#include <string>
#include <vector>

#include <papilio/device.hpp>

#include "bench/result.hpp"

namespace papilio::tools {

[[nodiscard]] std::string format_json(const Report& report);
[[nodiscard]] std::string format_json(const std::vector<Device>& devices, const Device& selected);

[[nodiscard]] std::string_view kind_name(DeviceKind kind);

}  // namespace papilio::tools
