#pragma once

// What the commands that transform a .npy file do alike.

#include <algorithm>

#include <fmt/format.h>
#include <papilio/engine.hpp>
#include <papilio/error.hpp>

#include "cli/transforms.hpp"
#include "io/npy.hpp"
#include "io/output_file.hpp"

namespace papilio::tools {

using namespace io;

/// Opens the input and checks the output's path, so that neither fault costs any work.
inline NpyReader open_input(const Files& files) {
  NpyReader input(files.input);
  check_destination(files.output);
  return input;
}

/// The axis that `option` names, counted from the front.
inline int checked_axis(const NpyReader& input, int axis, std::string_view option) {
  const auto rank = static_cast<int>(input.shape().size());
  if (axis < -rank || axis >= rank) {
    throw InvalidArgument(fmt::format("{} names {}, but {} has {} {}", option, axis, input.name(),
                                      rank, rank == 1 ? "axis" : "axes"));
  }
  return axis < 0 ? axis + rank : axis;
}

inline std::vector<int> checked_axes(const NpyReader& input, std::vector<int> axes) {
  for (int& axis : axes) axis = checked_axis(input, axis, "--axes");
  return axes;
}

/// Of checked axes.
inline bool leave_out_first(const std::vector<int>& axes) {
  return std::ranges::count(axes, 0) == 0;
}

inline Scalar working_precision(const NpyReader& input, const Engine& engine) {
  return input.precision(engine.device().limits.fp64 ? Scalar::f64 : Scalar::f32);
}

/// The result keeps the input's precision, but NumPy has no complex type of 16-bit parts.
inline bool is_saved_as_half(const NpyReader& input, const Array& result) {
  return input.is_half() && !result.type.complex;
}

inline void write_result(const Files& files, const NpyReader& input, const Array& result) {
  if (is_saved_as_half(input, result)) return write_npy_as_half(files.output, result);
  write_npy(files.output, result);
}

}  // namespace papilio::tools
