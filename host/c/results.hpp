#pragma once

// How statuses, errors and memory reach a C caller.

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

#include <papilio/c/base.h>

#include "c/fields.hpp"

namespace papilio::c {

/// The status for the exception that is being handled, and its error if the caller wants one.
papilio_status report_exception(papilio_error** error) noexcept;

/// The body of every function that can fail.
template <typename Work>
papilio_status guarded(papilio_error** error, const Work& work) noexcept {
  try {
    work();
    return PAPILIO_OK;
  } catch (...) {
    return report_exception(error);
  }
}

/// The same for one that has a result, which is checked before the work and written after it.
template <typename Result, typename Make>
papilio_status produce(std::string_view name, Result* result, papilio_error** error,
                       const Make& make) noexcept {
  return guarded(error, [&] {
    Result& target = required(name, result);
    target = make();
  });
}

/// The same for a shape or strides, in the caller's array.
template <typename Make>
papilio_status produce_sizes(std::string_view name, std::size_t* sizes, papilio_error** error,
                             const Make& make) noexcept {
  return guarded(error, [&] { std::ranges::copy(make(), &required(name, sizes)); });
}

/// A copy of `bytes` for papilio_free, which keeps `owner` alive until then.
void* give_bytes(std::span<const std::byte> bytes, std::shared_ptr<const void> owner);

template <typename Item>
Item* give_array(std::span<const Item> items, std::shared_ptr<const void> owner = {}) {
  return static_cast<Item*>(give_bytes(std::as_bytes(items), std::move(owner)));
}

inline char* give_text(const std::string& text) {
  return give_array<char>({text.c_str(), text.size() + 1});
}

/// The struct that `view_of` makes of `value`. Its pointers may lead into the value.
template <typename Value, typename ViewOf>
auto* give_view(Value value, const ViewOf& view_of) {
  const auto owner = std::make_shared<Value>(std::move(value));
  const auto view = view_of(*owner);
  return give_array(std::span<decltype(view)>(&view, 1), owner);
}

}  // namespace papilio::c
