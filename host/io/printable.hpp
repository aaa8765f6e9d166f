#pragma once

#include <string>
#include <string_view>

namespace papilio::io {

/// The text as valid UTF-8 that cannot steer a terminal: control characters other than those
/// `kept`, unprintable ones and stray bytes become escapes such as \x1b.
[[nodiscard]] std::string printable(std::string_view text, std::string_view kept = "");

}  // namespace papilio::io
