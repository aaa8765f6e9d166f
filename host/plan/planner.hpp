#pragma once

#include <papilio/convolution.hpp>
#include <papilio/limits.hpp>
#include <papilio/plans.hpp>
#include <papilio/problems.hpp>
#include <papilio/tuning.hpp>

#include "plan/schedule.hpp"

namespace papilio::detail {

/// Which gradients of a layer.
enum class Wanted { all, input, weights };

/// What a schedule is made for, besides its problem.
struct Request {
  DeviceLimits limits{};
  Tuning tuning{};
  Direction direction = Direction::forward;
  Placement placement = Placement::out_of_place;
  Wanted wanted = Wanted::all;
  std::shared_ptr<const Hooks> hooks{};
};

// Each throws InvalidArgument for a bad problem and Unsupported where the device cannot run it.
Schedule make_schedule(const Fft& problem, const Request& request);
Schedule make_schedule(const Rfft& problem, const Request& request);
Schedule make_schedule(const Dct& problem, const Request& request);
Schedule make_schedule(const Dst& problem, const Request& request);
Schedule make_schedule(const Hadamard& problem, const Request& request);
/// The inverse direction takes the filter's taps to its spectrum.
Schedule make_schedule(const Convolution& problem, const Request& request);
Schedule make_schedule(const Butterfly& problem, const Request& request);

}  // namespace papilio::detail
