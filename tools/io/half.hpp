#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace papilio::tools {

/// An IEEE 754 number of 16 bits: a sign, 5 of exponent and 10 of fraction.
class Half {
 public:
  Half() = default;

  /// Rounds to the nearest, with ties to even.
  explicit Half(float value) : bits_(std::signbit(value) ? sign_bit : 0) {
    const float magnitude = std::fabs(value);
    if (std::isnan(value)) {
      bits_ |= infinity | 0x200;
    } else if (magnitude >= 0x1p16F) {
      bits_ |= infinity;
    } else {
      // The leading one, and any carry from rounding, add themselves to the exponent.
      const int exponent = std::max(std::ilogb(magnitude), -14);
      bits_ |= ((exponent + 14) << 10) + std::lrint(std::ldexp(magnitude, 10 - exponent));
    }
  }

  explicit operator double() const {
    const std::uint32_t magnitude = bits_ & ~sign_bit;
    const std::uint32_t special = magnitude >= infinity ? 0x7f800000 : 0;
    // In a float's fields the number is right but for the exponent's bias.
    const float value = std::bit_cast<float>(magnitude << 13 | special) * 0x1p112F;
    return bits_ & sign_bit ? -value : value;
  }

 private:
  static constexpr std::uint16_t sign_bit = 0x8000;
  static constexpr std::uint16_t infinity = 0x7c00;

  std::uint16_t bits_ = 0;
};

}  // namespace papilio::tools
