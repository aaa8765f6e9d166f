#pragma once

#include <array>
#include <optional>
#include <string>

#include "runtime/batch.hpp"
#include "runtime/engine_state.hpp"

namespace papilio::detail {

/// What is remembered about one direction of a problem.
struct Recalled {
  std::optional<Tuning> winner{};
  std::string note{};  ///< For explain(): which winner it is, or why one is not used.
};

/// By direction.
using Recollection = std::array<Recalled, 2>;

/// Leaves out any winner that cannot be read or that the planner refuses.
Recollection recall(const Engine::State& engine, const Problem& problem);

/// The same notes, for a plan that could not be built with those winners.
Recollection without_winners(Recollection recollection, const Error& cause);

/// Gives a direction its winner. A convolution's filters are prepared with the same one.
void assign(Recollection& recollection, const Problem& problem, Direction direction,
            const Recalled& recalled);

}  // namespace papilio::detail
