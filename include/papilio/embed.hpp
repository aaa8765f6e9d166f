#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <papilio/export.h>
#include <papilio/limits.hpp>
#include <papilio/plans.hpp>
#include <papilio/problems.hpp>
#include <papilio/tuning.hpp>

namespace papilio {

/// What to make of a problem, for the caller's own kernel.
struct Embedding {
  std::string name{};  ///< Of the function: an identifier that the caller's program does not use.
  Direction direction = Direction::forward;
  /// Of the calling kernel. By default, what suits the problem.
  std::optional<std::size_t> group_size{};
  Tuning tuning{};  ///< `tile_bytes` has no effect: the tile is the whole problem.
};

/// OpenCL C 1.2 that defines a function and two macros:
///
///     void name(__local T* array);
///     name_GROUP_SIZE
///     name_ARRAY_SIZE
///
/// T is float or double, or float2 or double2 if the input or the output is complex. A layer also
/// takes `__global const float* twiddle` (or double), and then its bias if it has one.
///
/// All the work-items of a one-dimensional group call the function together. It begins and ends
/// with a barrier, and replaces the input at the start of the array with the output. It may
/// overwrite the rest of the array. Any other name in the source starts with `name_papilio_`.
struct EmbeddedFunction {
  std::string source;
  std::size_t group_size = 1;      ///< The only size of group that may call it.
  std::size_t array_size = 0;      ///< In elements of T: the data, and room to work in.
  std::size_t local_bytes = 0;     ///< Of that array. It declares no local memory itself.
  std::size_t constant_bytes = 0;  ///< Of its tables. A program's functions may share just 64 KiB.
};

// The problem's shape is what one work-group holds. These call no OpenCL. They throw
// InvalidArgument for a bad problem or name, and Unsupported for a problem that does not fit.
[[nodiscard]] PAPILIO_API EmbeddedFunction embed(const Fft& problem, const DeviceLimits& limits,
                                                 const Embedding& embedding);
[[nodiscard]] PAPILIO_API EmbeddedFunction embed(const Rfft& problem, const DeviceLimits& limits,
                                                 const Embedding& embedding);
[[nodiscard]] PAPILIO_API EmbeddedFunction embed(const Dct& problem, const DeviceLimits& limits,
                                                 const Embedding& embedding);
[[nodiscard]] PAPILIO_API EmbeddedFunction embed(const Dst& problem, const DeviceLimits& limits,
                                                 const Embedding& embedding);
[[nodiscard]] PAPILIO_API EmbeddedFunction embed(const Hadamard& problem,
                                                 const DeviceLimits& limits,
                                                 const Embedding& embedding);
/// Forward only.
[[nodiscard]] PAPILIO_API EmbeddedFunction embed(const Butterfly& problem,
                                                 const DeviceLimits& limits,
                                                 const Embedding& embedding);

}  // namespace papilio
