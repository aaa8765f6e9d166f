#pragma once

#include <cstddef>
#include <vector>

#include "plan/arithmetic.hpp"
#include "plan/pass.hpp"

namespace papilio::detail {

/// A local array, as nested levels from the innermost outwards.
struct LocalArray {
  Sizes sizes;
  Sizes strides;  ///< In elements.

  [[nodiscard]] std::size_t elements() const {
    return sizes.empty() ? 1 : sizes.back() * strides.back();
  }
};

/// How many turns the local accesses of a pass take beyond the least, for a sample of work-items.
std::size_t bank_conflicts(const Pass& pass);

/// Pads the dense `arrays` of `pass` for the fewest conflicts, within `local_bytes`.
void pad(std::vector<LocalArray>& arrays, const Pass& pass, std::size_t local_bytes);

}  // namespace papilio::detail
