#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <papilio/limits.hpp>

namespace papilio::verify {

/// The texts of cases that share kernels, and so run together.
using Group = std::vector<std::string>;

/// One of each thing that drivers do differently.
[[nodiscard]] std::vector<Group> quick_suite(const DeviceLimits& limits);

struct Sweep {
  unsigned seed = 1;
  std::size_t size = std::size_t{1} << 27;  ///< Longer transforms are left out.
  std::size_t random = 280;                 ///< How many problems are drawn at random.
  std::size_t shard = 0;
  std::size_t shards = 1;
};

/// No case is in two shards. The kinds of case take turns, so that any start of it is a fair
/// sample.
[[nodiscard]] std::vector<Group> sweep_suite(const Sweep& sweep, const DeviceLimits& limits);

}  // namespace papilio::verify
