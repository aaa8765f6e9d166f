#pragma once

#include <cstddef>
#include <memory>
#include <mutex>

#include "codegen/kernel.hpp"
#include "runtime/arguments.hpp"
#include "runtime/chain.hpp"
#include "runtime/programs.hpp"

#include <boost/compute/buffer.hpp>
#include <boost/compute/kernel.hpp>

namespace papilio::detail {

/// A built kernel with its table and parameters, which any thread may enqueue.
class Launch {
 public:
  /// Waits for the program's build. `table` may be a null buffer.
  Launch(const Kernel& kernel, std::shared_ptr<const Program> program, compute::buffer table);

  void enqueue(Chain& chain, Address source, Address target, cl_mem weights = nullptr) const;

  [[nodiscard]] Memory reads() const { return reads_; }
  [[nodiscard]] Memory writes() const { return writes_; }
  [[nodiscard]] std::size_t group_size() const { return group_size_; }
  [[nodiscard]] const compute::kernel& kernel() const { return kernel_; }

 private:
  std::shared_ptr<const Program> program_;
  compute::buffer table_;
  Memory reads_;
  Memory writes_;
  std::size_t group_size_;
  std::size_t work_items_;
  mutable std::mutex arguments_mutex_;  ///< A kernel has one set of arguments for all threads.
  mutable compute::kernel kernel_;
};

}  // namespace papilio::detail
