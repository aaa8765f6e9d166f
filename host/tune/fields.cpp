#include "tune/fields.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <papilio/error.hpp>

namespace papilio::detail {
namespace {

struct SizeField {
  const char* name;
  std::optional<std::size_t> Tuning::*member;
};

constexpr std::array size_fields{
    SizeField{"max_radix", &Tuning::max_radix},
    SizeField{"values_per_item", &Tuning::values_per_item},
    SizeField{"lanes", &Tuning::lanes},
    SizeField{"tile_bytes", &Tuning::tile_bytes},
    SizeField{"first_pass", &Tuning::first_pass},
    SizeField{"max_tile_bytes", &Tuning::max_tile_bytes},
    SizeField{"group_size", &Tuning::group_size},
    SizeField{"register_limit", &Tuning::register_limit},
    SizeField{"lag_bytes", &Tuning::lag_bytes},
};

/// Part of the format of a winner's file.
constexpr std::array policies{"direct", "striped", "vectorised", "transposed"};

}  // namespace

nlohmann::json json_of(const Tuning& tuning) {
  auto fields = nlohmann::json::object();
  for (const auto& [name, member] : size_fields) {
    if (const auto& value = tuning.*member) fields[name] = *value;
  }
  if (tuning.write_back)
    fields["write_back"] = policies.at(static_cast<std::size_t>(*tuning.write_back));
  return fields;
}

Tuning tuning_of(const nlohmann::json& fields) {
  if (!fields.is_object()) throw InvalidArgument("its tuning is not an object");
  Tuning tuning;
  for (const auto& item : fields.items()) {
    const nlohmann::json& value = item.value();
    const auto* field = std::ranges::find(size_fields, item.key(), &SizeField::name);
    const auto* policy = std::ranges::find_if(policies, [&](auto name) { return value == name; });
    if (field != size_fields.end() && value.is_number_unsigned()) {
      tuning.*field->member = value.get<std::size_t>();
    } else if (item.key() == "write_back" && policy != policies.end()) {
      tuning.write_back = static_cast<WriteBack>(policy - policies.begin());
    } else {
      throw InvalidArgument(fmt::format("its tuning has a bad field '{}'", item.key()));
    }
  }
  return tuning;
}

std::string describe(const Tuning& tuning) {
  const nlohmann::json fields = json_of(tuning);
  std::string text;
  for (const auto& item : fields.items()) {
    const nlohmann::json& value = item.value();
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", item.key(),
                        value.is_string() ? value.get<std::string>() : value.dump());
  }
  return text.empty() ? "default" : text;
}

}  // namespace papilio::detail
