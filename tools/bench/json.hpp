#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>
#include <papilio/device.hpp>

#include "bench/result.hpp"

namespace papilio::tools {

using Json = nlohmann::ordered_json;

/// Replaces what is not UTF-8, which drivers do not promise their names to be.
[[nodiscard]] std::string dump(const Json& json);

[[nodiscard]] std::string format_json(const Report& report);
[[nodiscard]] std::string format_json(const std::vector<Device>& devices, const Device& selected);

[[nodiscard]] std::string_view kind_name(DeviceKind kind);

}  // namespace papilio::tools
