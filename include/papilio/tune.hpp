#pragma once

#include <cstddef>
#include <string>

#include <papilio/hooks.hpp>
#include <papilio/tuning.hpp>

namespace papilio {

struct TuneOptions {
  /// No candidate is started after this time. Those under way are finished.
  double seconds = 10;
  Direction direction = Direction::forward;  ///< Each has a winner of its own.
};

/// What Plan::tune found.
struct TuneResult {
  Tuning tuning{};             ///< Empty unless it beat the default by more than the noise.
  double default_seconds = 0;  ///< Of one call.
  double seconds = 0;          ///< Of one call with `tuning`.
  std::size_t candidates = 0;  ///< That were tried, besides the default.
  std::size_t wrong = 0;       ///< Those of them whose output differed from the default's.
  bool finished = false;       ///< The search ran out of candidates before it ran out of time.
  std::string file{};          ///< Where the winner is remembered. Empty if it is not.
};

}  // namespace papilio
