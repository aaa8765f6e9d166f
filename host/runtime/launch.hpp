#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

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

  /// Any `parameters` replace those that it has.
  void enqueue(Chain& chain, const Addresses& addresses,
               std::span<const std::byte> parameters = {}) const;

  [[nodiscard]] std::size_t group_size() const { return group_size_; }
  [[nodiscard]] const compute::kernel& kernel() const { return kernel_; }

 private:
  std::shared_ptr<const Program> program_;
  compute::buffer table_;
  std::vector<Binding> arrays_;
  bool takes_hook_arguments_;
  std::size_t group_size_;
  std::size_t work_items_;
  mutable std::mutex arguments_mutex_;  ///< A kernel has one set of arguments for all threads.
  mutable compute::kernel kernel_;
};

}  // namespace papilio::detail
