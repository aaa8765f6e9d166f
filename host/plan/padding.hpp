#pragma once

#include <papilio/convolution.hpp>
#include <vector>

#include "plan/cut.hpp"

namespace papilio::detail {

/// A convolution along one axis: output o takes element o - lag, for each lag from -ahead to
/// behind.
struct Reach {
  std::size_t axis = 0;
  std::size_t inputs = 1;
  std::size_t outputs = 1;
  std::size_t ahead = 0;
  std::size_t behind = 0;
  std::size_t first_tap = 0;  ///< Those outside the lags never meet an element.

  [[nodiscard]] std::size_t taps() const { return ahead + behind + 1; }
};

/// The axes of a problem, outermost first. Throws unless it is sound.
std::vector<Reach> reaches_of(const Convolution& problem);

/// The cyclic convolution that serves one axis.
struct Padding {
  Reach reach;
  std::size_t length = 1;  ///< Of its FFT.
  /// A value holds real elements j and j + length. Modulo t^length - i, which is a cyclic
  /// convolution between two rotations, they multiply as the real ones would modulo t^(2 length)
  /// + 1.
  bool packs = false;
  bool repeats = false;  ///< The padding is the signal again.
  std::size_t lead = 0;  ///< Elements that are loaded ahead of the first.
  std::size_t hop = 0;   ///< The outputs of each block, for overlap-save; else zero.
  Cut cut{};             ///< With its pieces from the highest down.

  [[nodiscard]] std::size_t elements() const { return packs ? 2 * length : length; }
  [[nodiscard]] std::size_t blocks() const { return hop == 0 ? 1 : ceil_div(reach.outputs, hop); }
};

/// The cheapest for each axis, outermost first.
std::vector<Padding> choose_paddings(const Convolution& problem, const Style& style);

}  // namespace papilio::detail
