#pragma once

#include <cstddef>
#include <limits>

namespace papilio::test {

/// Counts this thread's calls of operator new while it lives, and refuses those beyond a limit.
class Allocations {
 public:
  explicit Allocations(std::size_t limit = std::numeric_limits<std::size_t>::max());
  Allocations(const Allocations&) = delete;
  Allocations& operator=(const Allocations&) = delete;
  ~Allocations();

  std::size_t allowed;
  std::size_t made = 0;
  std::size_t freed = 0;
};

}  // namespace papilio::test
