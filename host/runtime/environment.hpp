#pragma once

#include <cstdlib>
#include <filesystem>
#include <string_view>

namespace papilio::detail {

/// Empty if the variable is not set.
inline std::string_view environment(const char* name) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): it races only with setenv, which papilio never calls.
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// `own` within the folder that an XDG `variable` names, or else within `in_home`. Empty where the
/// user has no home. The XDG specification has relative paths ignored.
inline std::filesystem::path user_folder(const char* variable, const char* in_home,
                                         const char* own) {
  std::filesystem::path base = environment(variable);
  if (!base.is_absolute()) base = std::filesystem::path(environment("HOME")) / in_home;
  return base.is_absolute() ? base / own : std::filesystem::path();
}

}  // namespace papilio::detail
