#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <papilio/limits.hpp>

#include "plan/schedule.hpp"

namespace papilio::detail {

/// One launch, with nothing left to decide. Every kernel takes the same arguments:
///
///     0 source    1 source offset in scalars (ulong)
///     2 target    3 target offset in scalars (ulong)
///     4 table     5 packed weights, or null      6 parameters, by value
///     7 to 10 as 0 to 3, for the imaginary planes of planar arrays; else null and 0
struct Kernel {
  std::string name;
  std::string source;
  std::string options = "-w";  ///< Some drivers would print the compiler's warnings.
  Memory reads = Memory::input;
  Memory writes = Memory::output;
  std::size_t group_size = 1;
  std::size_t groups = 1;
  std::vector<std::byte> table;  ///< May be empty; then pass null.
  std::vector<std::byte> parameters;
};

Kernel generate(const Pass& pass);

/// Reorders a twiddle tensor (the source) into the start of the packed weights (the target).
Kernel generate(const Packing& packing, const DeviceLimits& limits);

}  // namespace papilio::detail
