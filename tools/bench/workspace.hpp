#pragma once

#include <cstddef>
#include <span>

namespace papilio::tools {

/// Where a library keeps the arrays of a case: OpenCL buffers, host memory or CUDA's.
class Workspace {
 public:
  Workspace() = default;
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  virtual ~Workspace() = default;

  /// Waits for all the work enqueued so far.
  virtual void finish() = 0;
  /// Fills the input with the random values of the case, the same ones each time.
  virtual void fill_input() = 0;
  /// Fills the output with `poison`, so that a value left unwritten cannot pass the check.
  virtual void poison_output() = 0;
  /// Enqueues a plain copy of the input to the output.
  virtual void enqueue_copy() = 0;
  virtual void read_output(std::size_t offset, std::span<std::byte> bytes) = 0;

  /// A number made of these bytes is a NaN in every floating-point type.
  static constexpr unsigned char poison = 0xff;
};

}  // namespace papilio::tools
