#pragma once

#include <cstddef>
#include <functional>

#include "plan/arithmetic.hpp"
#include "plan/pass.hpp"
#include "plan/style.hpp"

namespace papilio::detail {

/// The elements to add to each stride of a pass's local arrays, in the order that they are asked for.
struct Padding {
  Sizes elements;
  std::size_t used = 0;

  std::size_t next() {
    if (used == elements.size()) elements.push_back(0);
    return elements[used++];
  }
};

/// How many turns the local accesses of a pass take beyond the least, for a sample of work-items.
std::size_t bank_conflicts(const Pass& pass);

/// The pass that `make` returns for the padding with the fewest conflicts that still fits.
Pass pad_local_memory(const Style& style, const std::function<Pass(Padding&)>& make);

}  // namespace papilio::detail
