#pragma once

#include <string>

#include <papilio/device.hpp>

#include "runtime/batch.hpp"

namespace papilio::detail {

/// Names what a winner serves. It leaves out what changes only the numbers that kernels are given,
/// such as a scale. Stored winners are found by this text, so a change needs a new format.
std::string key_of(const Device& device, const Problem& problem, Direction direction);

}  // namespace papilio::detail
