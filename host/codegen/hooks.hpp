#pragma once

#include <papilio/hooks.hpp>
#include <string>
#include <vector>

#include "plan/schedule.hpp"

namespace papilio::detail {

/// The types of the load hook's parameters, and then the store hook's.
std::vector<std::string> parameter_types(const Hooks& hooks);

/// The caller's code, and then a pass's `source`, with no name that the caller could have used.
std::string with_hooks(const Hooks& hooks, const std::string& source);

/// A program that builds only if the hooks suit a schedule's arrays. Its kernel, `papilio_probe`,
/// takes a buffer and then their parameters.
std::string probe_of(const Hooks& hooks, const Schedule& schedule);

}  // namespace papilio::detail
