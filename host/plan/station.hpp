#pragma once

#include <cstddef>

#include "plan/array.hpp"
#include "plan/frame.hpp"
#include "plan/pass.hpp"

namespace papilio::detail {

/// An array that the rounds of a sweep load or store, in the sweep's coordinates.
struct Station {
  Access prototype;            ///< What every access to it has in common.
  Linear offset;               ///< As if it had no view.
  Linear order{};              ///< Neighbouring work-items follow its smallest weights.
  const Port* port = nullptr;  ///< None for the sweep's own array, which is laid out by digit.
  bool hooked = false;

  [[nodiscard]] bool is_global() const { return prototype.is_global(); }
};

Station global_station(const Frame& frame, const Array& array, const Port& port, Side side);

/// A local array in natural order, which any sweep of the leg may have laid out, as `port` sees it.
Station natural_station(const Frame& frame, const Station& laid_out, const Port& port);

/// How a round that takes `walk` reaches the station.
Access access_of(const Frame& frame, const Station& station, const Walk& walk, bool cpu);

}  // namespace papilio::detail
