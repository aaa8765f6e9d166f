#pragma once

#include <cstddef>
#include <optional>

namespace papilio::detail {

/// The greatest order of a matrix that mixes the runs of a Hadamard transform.
inline constexpr std::size_t max_outer_order = 256;

/// The least K with size = K * 2^j for which hadamard_matrix(K) exists, up to max_outer_order.
/// It is 1 for a power of two.
[[nodiscard]] std::optional<std::size_t> least_outer_order(std::size_t size);

}  // namespace papilio::detail
