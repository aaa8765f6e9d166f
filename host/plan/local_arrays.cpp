#include "plan/local_arrays.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

namespace papilio::detail {

Station LocalArrays::lay_out(const Frame& frame, const Sizes& coordinates, bool complex,
                             Spares spares) {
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

  if (spares == Spares::last && number > 0) place_ = 1 - place_;
  if (spares == Spares::all) place_ = number;
  sizes_.resize(std::max(sizes_.size(), place_ + 1));
  places_.push_back(place_);
  sizes_[place_] = std::max(sizes_[place_], round_up(array.elements() * parts, 2));
  return station;
}

bool LocalArrays::share_a_place(const Access& a, const Access& b) const {
  return !a.is_global() && !b.is_global() && a.array != b.array &&
         places_[a.array] == places_[b.array];
}

void LocalArrays::settle(Pass& pass) const {
  Sizes starts{0};
  std::partial_sum(sizes_.begin(), sizes_.end(), std::back_inserter(starts));
  const auto start = [&](Access& access) {
    if (access.is_local()) access.start = starts[places_[access.array]];
  };
  for (Round& round : pass.rounds) {
    start(round.source);
    start(round.target);
    if (round.activations) start(*round.activations);
    for (Step& step : round.steps) {
      if (step.aside) start(*step.aside);
    }
  }
  pass.local_bytes = starts.back() * pass.lanes * ElementType{scalar_}.bytes();
  pass.two_places = sizes_[1] > 0;
}

}  // namespace papilio::detail
