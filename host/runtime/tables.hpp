#pragma once

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <vector>

#include "runtime/engine_state.hpp"

namespace papilio::detail {

/// The constant tables of one plan. Passes with equal tables share a buffer.
class Tables {
 public:
  /// An empty table gives a null buffer.
  compute::buffer upload(const Engine::State& engine, std::vector<std::byte> content) {
    if (content.empty()) return {};
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(tables_, content, &Table::content);
    if (found != tables_.end()) return found->buffer;
    compute::buffer buffer =
        engine.allocate("a table of twiddles", content.size(),
                        CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, content.data());
    tables_.push_back({std::move(content), buffer});
    return buffer;
  }

 private:
  struct Table {
    std::vector<std::byte> content;
    compute::buffer buffer;
  };

  std::mutex mutex_;
  std::vector<Table> tables_;
};

}  // namespace papilio::detail
