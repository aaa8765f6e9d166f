#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "runtime/chain.hpp"
#include "runtime/engine_state.hpp"

namespace papilio::detail {

/// A plan's scratch memory: one buffer for each queue that is running the plan.
///
/// Calls on one queue take turns with their buffer, so a long queue needs no more memory than a
/// short one. Calls on different queues never wait for each other.
class ScratchPool {
 public:
  /// Calls `enqueue` with a buffer that is its own until the commands it adds to `chain` end.
  template <typename Enqueue>
  void lend(const Engine::State& engine, std::size_t bytes, Chain& chain, const Enqueue& enqueue) {
    const std::scoped_lock lock(mutex_);
    Slot& slot = claim(engine, bytes, chain);
    try {
      enqueue(slot.buffer.get());
    } catch (...) {
      slot = {};  // Passes that were enqueued before the failure may still use the buffer.
      throw;
    }
    slot.last_use = chain.last();
  }

 private:
  struct Slot {
    compute::buffer buffer;
    std::size_t bytes = 0;
    cl_command_queue queue = nullptr;
    compute::event last_use;

    [[nodiscard]] bool idle() const;
  };

  Slot& claim(const Engine::State& engine, std::size_t bytes, Chain& chain);

  std::mutex mutex_;
  std::vector<Slot> slots_;
};

}  // namespace papilio::detail
