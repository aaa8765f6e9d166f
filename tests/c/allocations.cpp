#include "allocations.hpp"

#include <cstdlib>
#include <new>

namespace {
thread_local papilio::test::Allocations* watcher = nullptr;
}  // namespace

papilio::test::Allocations::Allocations(std::size_t limit) : allowed(limit) { watcher = this; }

papilio::test::Allocations::~Allocations() { watcher = nullptr; }

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  if (watcher != nullptr && watcher->made == watcher->allowed) throw std::bad_alloc();
  if (watcher != nullptr) ++watcher->made;
  void* const memory = std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

// A sanitizer has its own, whose memory is not for free().
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept try {
  return operator new(bytes);
} catch (const std::bad_alloc&) {
  return nullptr;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  if (watcher != nullptr && memory != nullptr) ++watcher->freed;
  std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
