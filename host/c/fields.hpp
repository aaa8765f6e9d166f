#pragma once

// Reads a C caller's pointers, enumerations and zeros. A bad one throws, with its name.

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include <papilio/error.hpp>

#include "plan/check_range.hpp"

namespace papilio::c {

template <typename T>
T& required(std::string_view name, T* pointer) {
  if (pointer == nullptr) throw InvalidArgument(fmt::format("{} is null", name));
  return *pointer;
}

/// A struct that may grow, once it is found to set no field that this version lacks.
template <typename Struct>
const Struct& known(std::string_view name, const Struct* pointer) {
  const Struct& fields = required(name, pointer);
  if (std::ranges::all_of(fields.reserved, std::logical_not{})) return fields;
  throw Unsupported(
      fmt::format("{}.reserved is not zero: start the struct from zeros, or use the later papilio "
                  "that it is for",
                  name));
}

/// The same, where null stands for all zeros.
template <typename Struct>
const Struct& known_or_zeros(std::string_view name, const Struct* pointer) {
  static constexpr Struct zeros{};
  return pointer != nullptr ? known(name, pointer) : zeros;
}

/// `count` groups of `width` items.
template <typename T>
std::span<T> items(std::string_view name, T* first, std::size_t count, std::size_t width = 1) {
  if (count == 0) return {};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): events are pointers.
  if (count > std::numeric_limits<std::ptrdiff_t>::max() / (sizeof(T) * width)) {
    throw InvalidArgument(fmt::format("{} has {} elements, more than memory holds", name, count));
  }
  return {&required(name, first), count * width};
}

template <typename T>
std::vector<T> list(std::string_view name, const T* first, std::size_t count) {
  const std::span all = items(name, first, count);
  return {all.begin(), all.end()};
}

/// For a list that may be empty, where a count that was left out would pass unnoticed.
template <typename T>
std::vector<T> counted_list(std::string_view name, const T* first, std::size_t count) {
  if (first != nullptr && count == 0) {
    throw InvalidArgument(fmt::format("{} is set, but its count is zero", name));
  }
  return list(name, first, count);
}

/// For a list whose length another field gives, so that null is how to leave it out.
template <typename T>
std::vector<T> list_or_none(std::string_view name, const T* first, std::size_t count) {
  return list(name, first, first != nullptr ? count : 0);
}

inline std::string text(const char* characters) { return characters != nullptr ? characters : ""; }

inline std::optional<std::size_t> unless_zero(std::size_t value) {
  return value != 0 ? std::optional(value) : std::nullopt;
}

/// Leaves the default in `field` where the caller's value is zero.
template <std::integral Integer>
void assign_unless_zero(Integer& field, Integer value) {
  if (value != 0) field = value;
}

/// The sign bit tells a zero that is meant from one that was never set.
inline void assign_unless_zero(double& field, double value) {
  if (std::bit_cast<std::uint64_t>(value) != 0) field = value == 0 ? 0 : value;
}

/// What the constants of a C enumeration stand for, in their order.
template <typename Value, std::size_t Count>
struct Choices {
  std::array<Value, Count> values;

  Value operator()(std::string_view name, std::int32_t constant) const {
    detail::check_range(name, constant, 0, Count - 1);
    return values[static_cast<std::size_t>(constant)];
  }

  [[nodiscard]] std::int32_t constant_of(const Value& value) const {
    return static_cast<std::int32_t>(std::ranges::find(values, value) - values.begin());
  }
};

template <typename Value, typename... Values>
constexpr auto choices(Values... values) {
  return Choices<Value, sizeof...(Values)>{{values...}};
}

}  // namespace papilio::c
