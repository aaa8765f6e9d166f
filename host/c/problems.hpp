#pragma once

// The structs that more than one family of functions takes.

#include <optional>
#include <variant>

#include <papilio/papilio.h>
#include <papilio/papilio.hpp>

#include "c/data.hpp"

namespace papilio::c {

inline constexpr auto direction_of = choices<Direction>(Direction::forward, Direction::inverse);
inline constexpr auto norm_of = choices<Norm>(Norm::backward, Norm::ortho, Norm::forward);
inline constexpr auto stride_of =
    choices<std::optional<Stride>>(std::nullopt, Stride::increasing, Stride::decreasing);

inline Stride stride_or_default(papilio_stride stride) {
  return stride_of("stride", stride).value_or(Butterfly{}.stride);
}

/// What Fourier transforms and convolutions have in common.
template <typename Problem, typename Fields>
Problem problem_over_axes(const Fields& given) {
  Problem problem{.shape = list("shape", given.shape, given.rank),
                  .scalar = scalar_of("scalar", given.scalar)};
  const std::vector<int> axes = counted_list("axes", given.axes, given.axis_count);
  if (!axes.empty()) problem.axes = axes;
  return problem;
}

using Fourier = std::variant<Fft, Rfft, Dct, Dst>;

Fourier to_cpp(const papilio_fourier& given);
Hadamard to_cpp(const papilio_hadamard& given);
Butterfly to_cpp(const papilio_butterfly& given);
DeviceLimits to_cpp(const papilio_limits& given);
Tuning to_cpp(const papilio_tuning& given);
Hooks to_cpp(const papilio_hooks& given);

/// Its permutations are the layer's own.
papilio_butterfly view_of(const Butterfly& layer);
papilio_limits view_of(const DeviceLimits& limits);
papilio_tuning view_of(const Tuning& tuning);

}  // namespace papilio::c
