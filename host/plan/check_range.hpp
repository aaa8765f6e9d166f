#pragma once

#include <string_view>
#include <type_traits>

#include <fmt/core.h>

#include <papilio/error.hpp>

namespace papilio::detail {

/// Throws unless the caller's field `name` is from `lowest` to `highest`.
template <typename Integer>
void check_range(std::string_view name, Integer value, std::type_identity_t<Integer> lowest,
                 std::type_identity_t<Integer> highest) {
  if (value >= lowest && value <= highest) return;
  throw InvalidArgument(
      fmt::format("{} is {}, but must be from {} to {}", name, value, lowest, highest));
}

}  // namespace papilio::detail
