#include "plan/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include <papilio/error.hpp>

namespace papilio::detail {
namespace {

long double points_of(const Leg& leg) {
  std::size_t points = 1;
  for (std::size_t i = 0; i < leg.size(); ++i) {
    if (i == 0 || leg[i].axis != leg[i - 1].axis) points *= leg[i].pieces[leg[i].piece];
  }
  return static_cast<long double>(points);
}

template <typename Real>
bool is_normal_in(long double size) {
  return size >= std::numeric_limits<Real>::min() && size <= std::numeric_limits<Real>::max();
}

void check_scale(long double size, Scalar scalar) {
  if (size == 0 || (scalar == Scalar::f64 ? is_normal_in<double>(size) : is_normal_in<float>(size)))
    return;
  throw InvalidArgument(fmt::format("scale and norm come to {:g}, which is outside the range of {}",
                                    size, scalar == Scalar::f64 ? "f64" : "f32"));
}

}  // namespace

long double norm_scale(Norm norm, Direction direction, long double length) {
  if (norm == Norm::ortho) return 1 / std::sqrt(length);
  return (norm == Norm::forward) == (direction == Direction::forward) ? 1 / length : 1;
}

Schedule route_scaled(std::vector<Leg> legs, const Ends& ends, const Scales& scales,
                      const Style& style) {
  const long double size = std::abs(scales[0]);
  check_scale(size, style.value.scalar);
  const std::size_t first_scaled = ends.between == Scalar::f16 ? 0 : legs.size() - 1;
  for (std::size_t i = first_scaled; i < legs.size(); ++i) legs[i].back().end_with({Scale{}});
  Schedule schedule = route(legs, ends, style);

  // f16 has little range. An array between passes stays below the input's largest element if it is
  // divided by the points so far, and below the result's if it has the whole scale. It takes the
  // milder of the two, with a margin for real data's gain, as an exact power of two.
  long double points = 1;
  long double applied = 1;
  for (std::size_t i = first_scaled; i + 1 < legs.size(); ++i) {
    points *= points_of(legs[i]);
    const long double safe = std::min(std::max(1 / (4 * points), size / 2), 1.0L);
    const long double due = std::exp2(std::floor(std::log2(safe)));
    schedule.passes[i].store_scales.fill(due / applied);
    applied = due;
  }
  schedule.passes[legs.size() - 1].store_scales = {scales[0] / applied, scales[1] / applied};
  return schedule;
}

}  // namespace papilio::detail
