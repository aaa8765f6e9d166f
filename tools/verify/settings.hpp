#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "verify/case.hpp"

namespace papilio::verify {

/// A field of a case, as KEY=VALUE. A KEY alone means KEY=yes.
struct Setting {
  std::string_view key;
  std::function<std::string()> get;
  std::function<void(std::string_view)> set;  ///< Throws InvalidArgument.
};

/// Those that this kind of case has, in the order in which to set them. They refer to `work`.
[[nodiscard]] std::vector<Setting> settings_of(Case& work);

[[nodiscard]] checks::Axes parse_axes(std::string_view text);

}  // namespace papilio::verify
