#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace papilio::io {

/// A floating-point number of 16 bits: a sign, an exponent, and this many of fraction.
template <int FractionBits>
class ShortFloat {
 public:
  static constexpr double roundoff = 0.5 / (1 << FractionBits);

  ShortFloat() = default;

  /// Rounds to the nearest, with ties to even.
  explicit ShortFloat(double value) : bits_(std::signbit(value) ? sign_bit : 0) {
    const double magnitude = std::fabs(value);
    const int exponent = std::max(std::ilogb(magnitude), 1 - bias);
    if (std::isnan(value)) {
      bits_ |= infinity | 1 << (FractionBits - 1);
    } else if (exponent > bias) {
      bits_ |= infinity;
    } else {
      // The leading one, and any carry from rounding, add themselves to the exponent.
      bits_ |= ((exponent + bias - 1) << FractionBits) +
               std::lrint(std::ldexp(magnitude, FractionBits - exponent));
    }
  }

  operator double() const {
    const std::uint64_t magnitude = bits_ & ~sign_bit;
    const std::uint64_t special = magnitude >= infinity ? std::uint64_t{0x7ff} << 52 : 0;
    // In a double's fields the number is right but for the exponent's bias.
    constexpr auto rebias = std::bit_cast<double>(std::uint64_t{2 * 1023 - bias} << 52);
    const double value = std::bit_cast<double>(magnitude << (52 - FractionBits) | special) * rebias;
    return bits_ & sign_bit ? -value : value;
  }

 private:
  static constexpr int bias = (1 << (14 - FractionBits)) - 1;
  static constexpr std::uint16_t sign_bit = 0x8000;
  static constexpr std::uint16_t infinity = sign_bit - (1 << FractionBits);

  std::uint16_t bits_ = 0;
};

using Half = ShortFloat<10>;      ///< IEEE 754's binary16.
using BrainHalf = ShortFloat<7>;  ///< bfloat16.

}  // namespace papilio::io
