#pragma once

// A target defines try_input. It may refuse its input as a caller would see it refused; any other
// exception, a failed require() or a sanitizer's report is a fault.

#include <string>
#include <string_view>

namespace papilio::fuzz {

void try_input(std::string_view input);

/// Ends the process if the claim is false.
void require(bool claim, std::string_view what);

/// The path of a regular file with this content, which lasts until the next call.
[[nodiscard]] std::string file_of(std::string_view content);

}  // namespace papilio::fuzz
