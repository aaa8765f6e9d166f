#pragma once

#include <cstdint>

namespace papilio::tools {

/// An array in a peer's memory: a cl_mem, or a pointer on the host or on the card.
using Handle = void*;

/// Work between transforms, as step.cl does it: the same runs of values in each row of a batch.
struct Step {
  enum class Kind { copy, multiply };

  Kind kind;
  Handle from;
  std::uint64_t from_stride;  ///< In scalars, from row to row.
  Handle to;
  std::uint64_t to_stride;
  Handle runs;
  std::uint64_t runs_per_row;
  std::uint64_t rows;

  [[nodiscard]] std::uint64_t run_count() const { return rows * runs_per_row; }
};

/// Launches the step on CUDA's default stream. Defined where cuFFT was found.
void launch_with_cuda(const Step& step, bool f64);

}  // namespace papilio::tools
