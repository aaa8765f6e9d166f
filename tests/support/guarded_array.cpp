#include "support/guarded_array.hpp"

#include <algorithm>

#include <doctest/doctest.h>

namespace papilio::test {
namespace {

constexpr std::byte nan_byte{0xff};
constexpr std::size_t guard_scalars = 2 * GuardedArray::guard_elements;

}  // namespace

GuardedArray::GuardedArray(const Engine& engine, ArrayLayout layout, std::size_t start,
                           std::size_t room)
    : queue_(engine.queue()),
      layout_(std::move(layout)),
      start_(start),
      imaginary_start_(start + (layout_.storage.planar ? room + guard_scalars : 1)),
      is_guard_(imaginary_start_ + room + guard_scalars, true),
      buffer_(queue_.get_context(), is_guard_.size() * layout_.type.scalar_bytes()) {
  claim(places());
  upload(std::vector(buffer_.size(), nan_byte));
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
  second.claim(second.places());
  return {first, second};
}

void GuardedArray::write(const Values& values) {
  const std::size_t size = layout_.type.scalar_bytes();
  const std::vector<std::byte> dense = encode(values, layout_.type);
  const std::vector<std::size_t> scalars = places();
  REQUIRE(dense.size() == scalars.size() * size);
  std::vector content(buffer_.size(), nan_byte);
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    std::copy_n(&dense[i * size], size, &content[scalars[i] * size]);
  }
  upload(content);
}

Values GuardedArray::read() const {
  const std::size_t size = layout_.type.scalar_bytes();
  const std::vector<std::byte> content = bytes();
  std::size_t stray_bytes = 0;
  for (std::size_t i = 0; i < content.size(); ++i) {
    if (content[i] != nan_byte && is_guard_[i / size]) ++stray_bytes;
  }
  CHECK(stray_bytes == 0);

  const std::vector<std::size_t> scalars = places();
  std::vector<std::byte> dense(scalars.size() * size);
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    std::copy_n(&content[scalars[i] * size], size, &dense[i * size]);
  }
  return decode(dense, layout_.type);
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

std::vector<std::size_t> GuardedArray::places() const {
  std::vector<std::size_t> scalars;
  for (const std::size_t position : layout_.positions()) {
    scalars.push_back(start_ + position * layout_.width());
    if (layout_.type.complex) scalars.push_back(imaginary_start_ + position * layout_.width());
  }
  return scalars;
}

void GuardedArray::claim(const std::vector<std::size_t>& scalars) {
  for (const std::size_t place : scalars) is_guard_[place] = false;
}

void GuardedArray::upload(const std::vector<std::byte>& content) {
  // A blocking write only frees the host's copy. Other queues must wait for its event.
  queue_.enqueue_write_buffer(buffer_, 0, content.size(), content.data()).wait();
}

}  // namespace papilio::test
