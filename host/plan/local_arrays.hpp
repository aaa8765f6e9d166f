#pragma once

#include <cstddef>
#include <vector>

#include "plan/banks.hpp"
#include "plan/station.hpp"

namespace papilio::detail {

/// Hands out the local arrays of a pass. Each is dead once the next is full, so two places serve
/// them all; and on a GPU, which holds the tile in registers meanwhile, usually one. Only a
/// backward pass keeps them all.
class LocalArrays {
 public:
  /// Uses `arrays` as they are given, and adds dense ones where they run out.
  LocalArrays(Scalar scalar, std::vector<LocalArray>& arrays) : scalar_(scalar), arrays_(arrays) {}

  /// Which of the earlier arrays a new one must not overwrite.
  enum class Spares { none, last, all };

  /// An array over `coordinates`, innermost first.
  Station lay_out(const Frame& frame, const Sizes& coordinates, bool complex, Spares spares);

  [[nodiscard]] bool share_a_place(const Access& a, const Access& b) const;

  /// Gives each access its start, and the pass its size.
  void settle(Pass& pass) const;

  /// Makes `station` the array before the next one again.
  void return_to(const Station& station) { place_ = places_[station.prototype.array]; }

 private:
  Scalar scalar_;
  std::vector<LocalArray>& arrays_;
  Sizes places_;  ///< Of each array so far.
  std::size_t place_ = 0;
  Sizes sizes_{0, 0};  ///< Of each place, in vectors of lanes.
};

}  // namespace papilio::detail
