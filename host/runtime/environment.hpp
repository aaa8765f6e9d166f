#pragma once

#include <cstdlib>
#include <string_view>

namespace papilio::detail {

/// Empty if the variable is not set.
inline std::string_view environment(const char* name) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): it races only with setenv, which papilio never calls.
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace papilio::detail
