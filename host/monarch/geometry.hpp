#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include <papilio/monarch.hpp>

namespace papilio::detail::monarch {

/// CLBlast cuts every offset to an int, so no array may reach further into its buffer.
inline constexpr std::size_t most_elements = std::numeric_limits<std::int32_t>::max();

/// A layer whose settings have been checked, with the defaults filled in.
struct Geometry {
  explicit Geometry(const Monarch& layer);

  /// The values of a row between the factors, and after the second.
  [[nodiscard]] std::size_t middle() const { return first.blocks * first.rows; }
  [[nodiscard]] std::size_t untruncated() const { return second.blocks * second.rows; }

  ElementType type;
  std::size_t batch;
  std::size_t in_size;
  std::size_t out_size;
  bool bias;
  BlockShape first;
  BlockShape second;
};

}  // namespace papilio::detail::monarch
