#pragma once

#include <functional>
#include <optional>
#include <span>

#include <papilio/tune.hpp>

#include "tune/knobs.hpp"

namespace papilio::detail {

/// Which kinds of call a check covers: see calls_of().
enum class Calls { timed, all };

/// A tuning that has been built. Its functions throw Error if the device fails.
struct Candidate {
  Tuning tuning{};
  std::function<bool(Calls)> is_right{};
  std::function<double()> sample{};  ///< The time of one call, measured anew.
};

/// All that a search knows about a problem, a device and the time.
struct Arena {
  /// Equal for tunings that give the same launches. Nothing if the planner refuses.
  std::function<std::optional<std::size_t>(const Tuning&)> fingerprint;
  /// Throws Error if the driver refuses. Several threads call it at once.
  std::function<Candidate(const Tuning&)> build;
  std::function<double()> seconds_left;
  std::size_t builders = 1;
};

/// Turns one knob at a time, from the default, until none helps or the time is up. An `earlier`
/// winner is tried first, even if there is no time, since it would otherwise be lost.
TuneResult search(const Arena& arena, std::span<const Knob> knobs,
                  const std::optional<Tuning>& earlier);

}  // namespace papilio::detail
