#include "checks/guarded_array.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "checks/mismatch.hpp"
#include "runtime/chain.hpp"

namespace papilio::checks {
namespace {

constexpr std::byte nan_byte{0xff};
constexpr std::size_t guard_scalars = 2 * GuardedArray::guard_elements;

boost::compute::buffer allocate(const boost::compute::command_queue& queue, std::size_t bytes) {
  const std::size_t most = queue.get_device().max_memory_alloc_size();
  if (bytes > most) {
    throw Unsupported(fmt::format(
        "an array with its guards needs {} bytes, but the device allocates at most {} at once",
        bytes, most));
  }
  return {queue.get_context(), bytes};
}

void check_guards(std::span<const std::byte> guards) {
  const auto strays = std::ssize(guards) - std::ranges::count(guards, nan_byte);
  if (strays > 0) throw Mismatch(fmt::format("{} bytes were written outside an array", strays));
}

}  // namespace

GuardedArray::GuardedArray(const Engine& engine, ArrayLayout layout, std::size_t start,
                           std::size_t room)
    : queue_(engine.queue()),
      layout_(std::move(layout)),
      start_(start),
      imaginary_start_(start + (layout_.storage.planar ? room + guard_scalars : 1)),
      room_(room),
      buffer_(allocate(queue_,
                       (imaginary_start_ + room + guard_scalars) * layout_.type.scalar_bytes())) {
  detail::Chain chain(queue_, {});
  chain.fill<std::to_integer<unsigned char>(nan_byte)>("write the guards", buffer_.get(), 0,
                                                       buffer_.size());
  std::move(chain).close().wait();
}

GuardedArray::GuardedArray(const Engine& engine, const ArrayLayout& layout, std::size_t offset)
    : GuardedArray(engine, layout, offset * layout.width(), layout.span()) {}

GuardedArray::GuardedArray(const Engine& engine, ElementType type, std::size_t count,
                           std::size_t offset)
    : GuardedArray(engine, ArrayLayout{type, {count}}, offset) {}

GuardedArray::GuardedArray(const Engine& engine, ElementType type, const Values& values,
                           std::size_t offset)
    : GuardedArray(engine, type, values.size(), offset) {
  write(values);
}

std::pair<GuardedArray, GuardedArray> GuardedArray::in_place(const Engine& engine,
                                                             const ArrayLayout& in,
                                                             const ArrayLayout& out,
                                                             std::size_t offset) {
  const GuardedArray first(engine, in, offset * std::max(in.width(), out.width()),
                           std::max(in.span(), out.span()));
  GuardedArray second = first;
  second.layout_ = out;
  second.replaced_ = in;
  return {first, second};
}

void GuardedArray::write(const Values& values) {
  const std::size_t size = layout_.type.scalar_bytes();
  const std::vector<std::byte> dense = encode(values, layout_.type);
  const std::vector<std::size_t> scalars = places(layout_);
  require(dense.size() == scalars.size() * size, "the values do not fill the array");
  std::vector content(buffer_.size(), nan_byte);
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    std::copy_n(&dense[i * size], size, &content[scalars[i] * size]);
  }
  upload(0, content);
}

Values GuardedArray::read() const {
  const std::size_t size = layout_.type.scalar_bytes();
  std::vector<std::byte> content = bytes();
  const std::vector<std::size_t> scalars = places(layout_);
  std::vector<std::byte> dense(scalars.size() * size);
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    std::copy_n(&content[scalars[i] * size], size, &dense[i * size]);
  }

  const auto erase = [&](const std::vector<std::size_t>& taken) {
    for (const std::size_t place : taken) std::fill_n(&content[place * size], size, nan_byte);
  };
  erase(scalars);
  if (replaced_) erase(places(*replaced_));
  check_guards(content);
  return decode(dense, layout_.type);
}

void GuardedArray::write_dense(std::span<const std::byte> elements) {
  upload(start_ * layout_.type.scalar_bytes(), elements);
}

void GuardedArray::read_dense(std::span<std::byte> elements) const {
  check_ends();
  queue_.enqueue_read_buffer(buffer_, start_ * layout_.type.scalar_bytes(), elements.size(),
                             elements.data());
}

void GuardedArray::check_ends() const {
  const auto check_between = [&](std::size_t first_byte, std::size_t end) {
    if (end <= first_byte) return;
    std::vector<std::byte> guards(end - first_byte);
    queue_.enqueue_read_buffer(buffer_, first_byte, guards.size(), guards.data());
    check_guards(guards);
  };
  const std::size_t size = layout_.type.scalar_bytes();
  check_between(0, start_ * size);
  check_between((start_ + room_) * size, buffer_.size());
}

std::vector<std::byte> GuardedArray::bytes() const {
  std::vector<std::byte> content(buffer_.size());
  queue_.enqueue_read_buffer(buffer_, 0, content.size(), content.data());
  return content;
}

GuardedArray::operator Buffer() const {
  const Buffer data(buffer_.get(), start_ / layout_.width());
  return layout_.storage.planar ? Buffer(data, {buffer_.get(), imaginary_start_}) : data;
}

std::vector<std::size_t> GuardedArray::places(const ArrayLayout& layout) const {
  const std::size_t width = layout.width();
  std::vector<std::size_t> scalars;
  for (const std::size_t position : layout.positions()) {
    scalars.push_back(start_ + position * width);
    if (layout.type.complex) scalars.push_back(imaginary_start_ + position * width);
  }
  return scalars;
}

void GuardedArray::upload(std::size_t first_byte, std::span<const std::byte> content) {
  // A blocking write only frees the host's copy. Other queues must wait for its event.
  queue_.enqueue_write_buffer(buffer_, first_byte, content.size(), content.data()).wait();
}

}  // namespace papilio::checks
