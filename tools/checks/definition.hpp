#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include <papilio/papilio.hpp>

#include "checks/array_layout.hpp"
#include "checks/values.hpp"

namespace papilio::checks {

/// What a problem means, whatever its type.
struct Definition {
  std::string name;
  ArrayLayout input;  ///< Of the forward direction, as is the output.
  ArrayLayout output;
  std::size_t length = 0;  ///< The product of the transformed lengths.
  /// The right result, from row-major values to row-major values.
  std::function<Values(const Values&, Direction)> apply;
  std::function<double(std::size_t passes)> error_bound;

  [[nodiscard]] const ArrayLayout& source(Direction direction) const {
    return direction == Direction::forward ? input : output;
  }
  [[nodiscard]] const ArrayLayout& target(Direction direction) const {
    return direction == Direction::forward ? output : input;
  }
};

Definition define(const Fft& problem);
Definition define(const Rfft& problem);
Definition define(const Dct& problem);
Definition define(const Dst& problem);
Definition define(Hadamard problem);

}  // namespace papilio::checks
