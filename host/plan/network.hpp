#pragma once

#include <bit>

#include <papilio/problems.hpp>

#include "plan/array.hpp"
#include "plan/schedule.hpp"

namespace papilio::detail {

constexpr std::size_t bits(std::size_t power_of_two) {
  return static_cast<std::size_t>(std::countr_zero(power_of_two));
}

/// A layer whose settings have been checked, and the sizes and arrays that follow from them.
///
/// Its arrays have three axes: the batch, the elements of all the groups, and the columns.
struct Network {
  explicit Network(const Butterfly& settings);

  [[nodiscard]] std::size_t block_stages() const;
  [[nodiscard]] std::size_t stages() const { return layer.blocks * block_stages(); }
  /// The scalars in the matrices of one stage of one stack.
  [[nodiscard]] std::size_t stage_scalars() const { return 2 * width * parts(); }
  [[nodiscard]] std::size_t parts() const { return layer.complex ? 2 : 1; }

  [[nodiscard]] Array input(Memory memory) const;
  [[nodiscard]] Array output(Memory memory) const;
  /// All the values of every stack, in the scratch.
  [[nodiscard]] Array between() const;

  /// Adds the extents of the weights.
  [[nodiscard]] Schedule with_weights(Schedule schedule) const;

  const Butterfly& layer;
  std::size_t outputs = 0;  ///< Per group, as are the stacks.
  std::size_t width = 0;
  std::size_t stacks = 0;
};

}  // namespace papilio::detail
