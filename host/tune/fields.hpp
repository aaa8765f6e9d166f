#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include <papilio/tuning.hpp>

// A tuning by the names of its fields.

namespace papilio::detail {

/// An object of the fields that are set.
nlohmann::json json_of(const Tuning& tuning);
/// Throws InvalidArgument for an unknown field or a value of the wrong type.
Tuning tuning_of(const nlohmann::json& fields);
/// Such as "max_radix=8 write_back=striped", or "default".
std::string describe(const Tuning& tuning);

}  // namespace papilio::detail
