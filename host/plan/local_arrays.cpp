#include "plan/local_arrays.hpp"

#include <algorithm>

namespace papilio::detail {

Station LocalArrays::lay_out(const Frame& frame, const Sizes& coordinates, bool complex,
                             bool apart) {
  const std::size_t number = places_.size();
  if (number == arrays_.size()) {
    Sizes sizes;
    for (const std::size_t c : coordinates) sizes.push_back(frame.sizes()[c]);
    arrays_.push_back({sizes, rising_weights(sizes)});
  }
  const LocalArray& array = arrays_[number];
  const std::size_t parts = complex ? 2 : 1;
  Station station{{.scalar = scalar_, .parts = parts, .alignment = parts, .array = number},
                  Linear(frame.sizes().size())};
  for (std::size_t level = 0; level < coordinates.size(); ++level) {
    station.offset[coordinates[level]] = array.strides[level] * parts;
  }

  if (apart && number > 0) place_ = 1 - place_;
  places_.push_back(place_);
  sizes_[place_] = std::max(sizes_[place_], round_up(array.elements() * parts, 2));
  return station;
}

bool LocalArrays::share_a_place(const Access& a, const Access& b) const {
  return !a.is_global() && !b.is_global() && a.array != b.array &&
         places_[a.array] == places_[b.array];
}

void LocalArrays::settle(Pass& pass) const {
  const auto start = [&](Access& access) {
    if (!access.is_global()) access.start = places_[access.array] * sizes_[0];
  };
  for (Round& round : pass.rounds) {
    start(round.source);
    start(round.target);
    for (Step& step : round.steps) {
      if (step.aside) start(*step.aside);
    }
  }
  pass.local_bytes = (sizes_[0] + sizes_[1]) * pass.lanes * ElementType{scalar_}.bytes();
  pass.two_places = sizes_[1] > 0;
}

}  // namespace papilio::detail
