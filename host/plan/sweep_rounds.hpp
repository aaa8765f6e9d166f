#pragma once

#include <utility>
#include <vector>

#include "plan/local_arrays.hpp"
#include "plan/station.hpp"

namespace papilio::detail {

/// Makes the rounds of one sweep.
class SweepRounds {
 public:
  SweepRounds(const Tile& tile, const Leg& leg, const Sweep& sweep, const Style& style)
      : sweep_(sweep), style_(style), frame_(tile, leg, sweep) {}

  [[nodiscard]] const Frame& frame() const { return frame_; }

  /// Whether `turn` had better leave global memory to a round of its own.
  [[nodiscard]] bool wants_staging(const Station& global, const Turn& turn, bool loads) const;

  /// An array in which the sweep's digits stay between its turns.
  [[nodiscard]] Station own_array(LocalArrays& arrays, const Linear& order) const;

  /// The array, in natural order, from which the next sweep loads.
  [[nodiscard]] Station hand_over(LocalArrays& arrays, const Station& from) const;

  void add_turns(std::vector<Round>& rounds, const Station& from, const Station& own,
                 const Station& to) const;

  /// Copies between global memory, in its own order, and the sweep's own array.
  [[nodiscard]] Round stage(const Station& global, const Station& own, bool loads) const;

  /// The walk that suits a turn between two stations.
  [[nodiscard]] Walk walk(const Turn& turn, const Station& from, const Station& to) const;

  [[nodiscard]] Round connect(const Station& from, const Station& to, const Walk& steps) const;
  [[nodiscard]] Step step(const Action& action, const Walk& steps) const;

 private:
  [[nodiscard]] Walk walk_runs(const Frame& frame, const Station& leader, bool whole) const;

  const Sweep& sweep_;
  const Style& style_;
  Frame frame_;
};

/// A pass that has no rounds yet. `ports` has the axis and the port of each Side.
Pass empty_pass(const Tile& tile, const std::vector<std::pair<std::size_t, const Port*>>& ports,
                const Style& style);

}  // namespace papilio::detail
