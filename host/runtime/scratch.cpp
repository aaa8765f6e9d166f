#include "runtime/scratch.hpp"

#include <algorithm>

namespace papilio::detail {

bool ScratchPool::Slot::idle() const {
  // A command that failed has a negative status, and must not fail the next call as well.
  return last_use.get() == nullptr ||
         attempt("read an event's status", [this] { return last_use.status(); }) <= CL_COMPLETE;
}

ScratchPool::Slot& ScratchPool::claim(const Engine::State& engine, std::size_t bytes,
                                      Chain& chain) {
  auto found = std::ranges::find(slots_, chain.queue(), &Slot::queue);
  if (found == slots_.end()) found = std::ranges::find_if(slots_, &Slot::idle);
  Slot& slot = found != slots_.end() ? *found : slots_.emplace_back();

  if (slot.bytes < bytes) {
    slot.buffer = engine.allocate("scratch", bytes);
    slot.bytes = bytes;
  }
  if (!slot.idle()) chain.wait_for(slot.last_use.get());
  slot.queue = chain.queue();
  return slot;
}

}  // namespace papilio::detail
