#pragma once

#include <cstddef>
#include <optional>

namespace papilio {

/// How the results of a pass reach global memory.
enum class WriteBack {
  direct,      ///< Each work-item writes a block of consecutive butterflies.
  striped,     ///< Neighbouring work-items write neighbouring butterflies.
  vectorised,  ///< As striped, with a work-item's adjacent values joined into vector stores.
  transposed,  ///< Through local memory, then out in the order of the output.
};

/// Overrides for the planner's choices. They change the speed of a plan, not what it computes.
struct Tuning {
  std::optional<std::size_t> max_radix{};        ///< The most values in one butterfly.
  std::optional<std::size_t> values_per_item{};  ///< What a work-item holds in a round.
  std::optional<std::size_t> lanes{};            ///< Rows or columns per value: 1, 2, 4, 8 or 16.
  std::optional<std::size_t> tile_bytes{};       ///< Rows are added to a tile up to this size.
  std::optional<WriteBack> write_back{};
  /// The pass split: how many points the first of several passes transforms together.
  std::optional<std::size_t> first_pass{};
  std::optional<std::size_t> max_tile_bytes{};  ///< Lower it for more passes with smaller tiles.
  std::optional<std::size_t> group_size{};      ///< Work-items per tile, on a GPU.
  std::optional<std::size_t> register_limit{};  ///< Per work-item, where the compiler takes one.
  /// Where passes can share a launch, how far each trails the one before it. Zero keeps them apart.
  std::optional<std::size_t> lag_bytes{};

  bool operator==(const Tuning&) const = default;
};

}  // namespace papilio
