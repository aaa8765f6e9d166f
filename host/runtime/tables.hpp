#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <vector>

#include "runtime/engine_state.hpp"

namespace papilio::detail {

/// The constant tables of one plan. Passes with equal tables share a buffer.
class Tables {
 public:
  /// An empty table gives a null buffer.
  compute::buffer upload(const Engine::State& engine, const std::vector<std::byte>& table) {
    const std::scoped_lock lock(mutex_);
    compute::buffer& buffer = by_content_[table];
    if (buffer.get() == nullptr && !table.empty()) {
      buffer = engine.allocate("a table of twiddles", table.size(),
                               CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, table.data());
    }
    return buffer;
  }

 private:
  std::mutex mutex_;
  std::map<std::vector<std::byte>, compute::buffer> by_content_;
};

}  // namespace papilio::detail
