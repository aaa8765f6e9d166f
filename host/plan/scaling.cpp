#include "plan/scaling.hpp"

#include <cmath>

namespace papilio::detail {
namespace {

double stages_of(const Leg& leg) {
  double stages = 0;
  for (std::size_t i = 0; i < leg.size(); ++i) {
    if (i == 0 || leg[i].axis != leg[i - 1].axis) stages += std::log2(leg[i].pieces[leg[i].piece]);
  }
  return stages;
}

}  // namespace

long double norm_scale(Norm norm, Direction direction, long double length) {
  if (norm == Norm::ortho) return 1 / std::sqrt(length);
  return (norm == Norm::forward) == (direction == Direction::forward) ? 1 / length : 1;
}

Schedule route_scaled(std::vector<Leg> legs, const Ends& ends, const Scales& scales,
                      const Style& style) {
  // f16 has little range. If each pass takes its share of the scale, no array in between is larger
  // than both the input and the result. The shares are powers of two, and so exact.
  const std::size_t first_scaled = ends.between == Scalar::f16 ? 0 : legs.size() - 1;
  double stages = 0;
  for (const Leg& leg : legs) stages += stages_of(leg);
  for (std::size_t i = first_scaled; i < legs.size(); ++i) legs[i].back().end_with({Scale{}});

  Schedule schedule = route(legs, ends, style);
  double done = 0;
  long double applied = 1;
  for (std::size_t i = first_scaled; i + 1 < legs.size() && scales[0] != 0; ++i) {
    done += stages_of(legs[i]);
    const long double due = std::exp2(std::floor(std::log2(std::abs(scales[0])) * done / stages));
    schedule.passes[i].store_scales.fill(due / applied);
    applied = due;
  }
  schedule.passes[legs.size() - 1].store_scales = {scales[0] / applied, scales[1] / applied};
  return schedule;
}

}  // namespace papilio::detail
