#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "codegen/bytes.hpp"
#include "plan/schedule.hpp"

namespace papilio::detail {

/// The constants with which kernels/divide.cl divides by `value`.
struct Divisor {
  explicit Divisor(std::uint32_t divisor);

  void put(Bytes& bytes) const;

  std::uint32_t value;
  std::uint32_t multiplier;
  std::uint32_t shift;
};

/// That of the Parameters, which the passes of one launch share.
std::size_t grid_rank(std::span<const Pass> passes);

/// The Parameters of kernels/tile.cl.
std::vector<std::byte> parameters_of(const Pass& pass);
/// The Relay of kernels/relay.cl.
std::vector<std::byte> parameters_of(std::span<const Pass> passes, const Relay& relay);

}  // namespace papilio::detail
