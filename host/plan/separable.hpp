#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "plan/cut.hpp"
#include "plan/dft.hpp"
#include "plan/route.hpp"

namespace papilio::detail {

/// Throws if a DFT of `length` points is beyond the limits.
void check_length(std::size_t length, std::size_t axis);

/// The axes that `axes` names, in its order. Throws unless they and the shape are sound.
Sizes checked_axes(const Sizes& shape, const std::vector<int>& axes);

/// From the smallest stride of `array` outwards.
Sizes innermost_first(const Sizes& axes, const Array& array);

/// One axis of a separable transform.
struct AxisTransform {
  std::size_t axis = 0;
  Line line;
  std::function<Course(const Cut&)> build;
};

/// The axes one after another, sharing passes where they can. `array` is what the first one reads.
/// For the inverse, each is conjugated on both sides and the whole is transposed.
Course join_axes(std::vector<AxisTransform> axes, const Array& array, Direction direction,
                 const Style& style);

/// The arrays of a problem whose forward direction takes `input` to `output`, for `course` to run
/// on.
Ends ends_of(const Course& course, Array input, Array output, const Request& request);

}  // namespace papilio::detail
