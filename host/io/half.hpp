#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace papilio::io {

/// A floating-point number of 16 bits: a sign, an exponent, and this many of fraction.
/// Its conversions have no branches or calls, so that loops over them vectorise.
template <int FractionBits>
class ShortFloat {
 public:
  static constexpr double roundoff = 0.5 / (1 << FractionBits);

  ShortFloat() = default;

  /// Rounds to the nearest, with ties to even.
  explicit ShortFloat(double value) : bits_(rounded(value)) {}
  explicit ShortFloat(std::same_as<float> auto value) : bits_(rounded(value)) {}

  operator double() const {
    const std::uint32_t magnitude = bits_ & ~sign_bit;
    const std::uint32_t sign = (bits_ ^ magnitude) << 16;
    const std::uint32_t special = magnitude >= infinity ? 0xff << 23 : 0;
    // In a float's fields the number is right but for the exponent's bias.
    constexpr auto rebias = std::bit_cast<float>((2 * 127 - bias) << 23);
    return std::bit_cast<float>(sign | special | magnitude << (23 - FractionBits)) * rebias;
  }

 private:
  static constexpr int bias = (1 << (14 - FractionBits)) - 1;
  static constexpr std::uint16_t sign_bit = 0x8000;
  static constexpr std::uint16_t infinity = sign_bit - (1 << FractionBits);

  template <typename Wide>
  static std::uint16_t rounded(Wide value) {
    using Bits = std::conditional_t<std::same_as<Wide, float>, std::int32_t, std::int64_t>;
    using Limits = std::numeric_limits<Wide>;
    constexpr int dropped = Limits::digits - 1 - FractionBits;
    constexpr auto power_of_two = [](int exponent) {
      return Bits{exponent + Limits::max_exponent - 1} << (Limits::digits - 1);
    };
    constexpr Bits least_normal = power_of_two(1 - bias);
    const auto magnitude = std::bit_cast<Bits>(std::fabs(value));

    // Count the steps up to the least normal number, by adding one whose last place is a step.
    constexpr Bits anchor = power_of_two(1 - bias + dropped);
    const Bits excess = magnitude - least_normal;
    const Bits low = least_normal + (excess & excess >> (8 * sizeof(Bits) - 1));  // The lesser.
    const Bits below =
        std::bit_cast<Bits>(std::bit_cast<Wide>(low) + std::bit_cast<Wide>(anchor)) - anchor;
    // Then those beyond it, where a carry out of the fraction adds itself to the exponent.
    const Bits high = std::min(magnitude, power_of_two(bias + 1)) - low;
    const Bits beyond = (high + (Bits{1} << (dropped - 1)) - 1 + (high >> dropped & 1)) >> dropped;

    return (std::signbit(value) ? sign_bit : 0) | (below + beyond) |
           (std::isnan(value) ? 1 << (FractionBits - 1) : 0);
  }

  std::uint16_t bits_ = 0;
};

using Half = ShortFloat<10>;      ///< IEEE 754's binary16.
using BrainHalf = ShortFloat<7>;  ///< bfloat16.

}  // namespace papilio::io
