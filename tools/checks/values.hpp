#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <papilio/data.hpp>

#include "reference/reference.hpp"

namespace papilio::checks {

/// An array of any element type, wide enough to judge f64.
using Values = reference::Signal<long double>;

inline constexpr ElementType real_f32{Scalar::f32, false};
inline constexpr ElementType complex_f32{Scalar::f32, true};

/// Uniform in [-1, 1), and exact in `type`.
Values random_values(ElementType type, std::size_t count, unsigned seed = 1);

/// Rounds to `type`. A real type drops the imaginary parts.
std::vector<std::byte> encode(const Values& values, ElementType type);
Values decode(std::span<const std::byte> bytes, ElementType type);

std::string_view name_of(Scalar scalar);

}  // namespace papilio::checks
