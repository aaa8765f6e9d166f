#include "support/guarded_array.hpp"

#include <algorithm>

#include <doctest/doctest.h>

namespace papilio::test {
namespace {

constexpr std::byte nan_byte{0xff};

bool untouched(std::span<const std::byte> guard) {
  return std::ranges::all_of(guard, [](std::byte byte) { return byte == nan_byte; });
}

}  // namespace

GuardedArray::GuardedArray(const Engine& engine, ElementType type, std::size_t count,
                           std::size_t offset)
    : queue_(engine.queue()),
      type_(type),
      count_(count),
      offset_(offset),
      buffer_(queue_.get_context(), (offset + count + guard_elements) * type.bytes()) {
  const std::vector<std::byte> nans(buffer_.size(), nan_byte);
  queue_.enqueue_write_buffer(buffer_, 0, nans.size(), nans.data());
  queue_.finish();
}

GuardedArray::GuardedArray(const Engine& engine, ElementType type, const Values& values,
                           std::size_t offset)
    : GuardedArray(engine, type, values.size(), offset) {
  write(values);
}

void GuardedArray::write(const Values& values) {
  const std::vector<std::byte> bytes = encode(values, type_);
  // A blocking write only frees the host's copy. Other queues must wait for its event.
  queue_.enqueue_write_buffer(buffer_, offset_ * type_.bytes(), bytes.size(), bytes.data()).wait();
}

Values GuardedArray::read() const {
  std::vector<std::byte> bytes(buffer_.size());
  queue_.enqueue_read_buffer(buffer_, 0, bytes.size(), bytes.data());
  const std::span<const std::byte> all(bytes);
  CHECK_MESSAGE(untouched(all.first(offset_ * type_.bytes())), "written before the array");
  CHECK_MESSAGE(untouched(all.last(guard_elements * type_.bytes())), "written after the array");
  return decode(all.subspan(offset_ * type_.bytes(), count_ * type_.bytes()), type_);
}

}  // namespace papilio::test
