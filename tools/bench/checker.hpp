#pragma once

#include <functional>

#include "bench/library.hpp"
#include "bench/workspace.hpp"

namespace papilio::tools {

/// Gives the relative L2 error of a workspace's output: the root mean square over sampled rows.
using Checker = std::function<double(Workspace&)>;

/// Samples rows of the testbed's input, the first and last among them, and transforms them on
/// the host in higher precision.
[[nodiscard]] Checker make_checker(const Task& task);

}  // namespace papilio::tools
