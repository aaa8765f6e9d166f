#pragma once

#include <functional>

#include "plan/array.hpp"
#include "plan/banks.hpp"
#include "plan/pass.hpp"
#include "plan/style.hpp"
#include "plan/sweep.hpp"
#include "plan/tile.hpp"

namespace papilio::detail {

/// How a pass sees the array on one side.
struct Sight {
  Side side = Side::source;
  Array array;
  std::function<Sizes(std::size_t)> weights;  ///< Of the pieces of a swept axis.
};

/// The dimensions of a leg's tile, before it is widened.
Tile outline(const Leg& leg, const Array& source, const Array& target, const Style& style,
             const std::optional<Sight>& gradient = {});

/// The pass that `list` makes, once its local arrays are padded. Throws if the device cannot run
/// it.
Pass padded(const std::function<Pass(std::vector<LocalArray>&)>& list, const Style& style);

/// Turns a leg into a pass: chooses its tile, lists its rounds and lays out its local memory.
Pass lower(const Leg& leg, const Array& source, const Array& target, const Style& style);

}  // namespace papilio::detail
