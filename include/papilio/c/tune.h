#pragma once

#include <papilio/c/plan.h>

PAPILIO_BEGIN_C

typedef struct papilio_tune_options {
  double seconds;               ///< No candidate is started after this time. By default 10.
  papilio_direction direction;  ///< Each has a winner of its own.
  papilio_reserved reserved;
} papilio_tune_options;

typedef struct papilio_tune_result {
  papilio_tuning tuning;   ///< Zeros unless it beat the default by more than the noise.
  double default_seconds;  ///< Of one call.
  double seconds;          ///< Of one call with `tuning`.
  size_t candidates;       ///< That were tried, besides the default.
  size_t wrong;            ///< Those of them whose output differed from the default's.
  bool finished;           ///< The search ran out of candidates before it ran out of time.
  const char* file;        ///< Where the winner is remembered. Empty if it is not.
  papilio_reserved reserved;
} papilio_tune_result;

/// Searches for a faster tuning of the plan's problem, which later plans of that problem then use.
/// This one stays as it is. `options` may be NULL.
PAPILIO_API papilio_status papilio_plan_tune(const papilio_plan* plan,
                                             const papilio_tune_options* options,
                                             papilio_tune_result** result, papilio_error** error);

PAPILIO_END_C
