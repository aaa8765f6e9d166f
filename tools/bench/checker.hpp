#pragma once

#include <functional>
#include <vector>

#include "bench/library.hpp"
#include "bench/workspace.hpp"

namespace papilio::tools {

/// Gives the relative L2 error of a workspace's output: the root mean square over sampled rows.
using Checker = std::function<double(Workspace&)>;

/// A few rows of the batch in ascending order, the first and last among them.
[[nodiscard]] std::vector<std::size_t> sample_rows(const Case& work);

/// Transforms the sampled rows of the testbed's input on the host, in higher precision.
[[nodiscard]] Checker make_checker(const Task& task);

}  // namespace papilio::tools
