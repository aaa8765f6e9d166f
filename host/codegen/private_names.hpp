#pragma once

#include <string>
#include <string_view>

namespace papilio::detail {

/// Whether `name` is spelt as a C identifier.
bool is_identifier(std::string_view name);

/// Whether OpenCL C itself gives `name` a meaning. Of the built-in functions, only those that
/// kernels/ calls are known.
bool is_predefined(std::string_view name);

/// papilio's own OpenCL C, fit to stand before or after a user's. Every name, down to the local
/// variables, gets `prefix`, unless it is predefined or starts with `prefix` already. Comments go,
/// and lines keep their numbers.
///
/// A name that ## makes may be spelt out only if its first part ends in an underscore, as
/// STORED_plain is.
std::string with_private_names(std::string_view source, std::string_view prefix);

}  // namespace papilio::detail
