#pragma once

// step.cl as C++, for the host and for CUDA. Whoever includes this defines FUNCTION.

#include "compare/step.hpp"

namespace papilio::tools {

// NOLINTBEGIN(readability-identifier-naming): these are OpenCL C's names.
template <typename real, int LANES>
struct StepInCpp {
  using ulong = std::uint64_t;
  struct alignas(2 * sizeof(real)) real2 {
    real x;
    real y;
  };

#define global
#define restrict __restrict__
#include "compare/step.cl"
#undef restrict
#undef global

  FUNCTION void run(const Step& step, ulong thread) {
    do_step(thread, step.kind == Step::Kind::multiply, static_cast<const real*>(step.from),
            step.from_stride, static_cast<real*>(step.to), step.to_stride,
            static_cast<const ulong*>(step.runs), step.runs_per_row, step.rows);
  }
};
// NOLINTEND(readability-identifier-naming)

}  // namespace papilio::tools
