#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "codegen/bytes.hpp"
#include "plan/pass.hpp"

namespace papilio::detail {

/// The constants with which kernels/divide.cl divides by `value`.
struct Divisor {
  explicit Divisor(std::uint32_t divisor);

  void put(Bytes& bytes) const;

  std::uint32_t value;
  std::uint32_t multiplier;
  std::uint32_t shift;
};

/// The Parameters of kernels/tile.cl.
std::vector<std::byte> parameters_of(const Pass& pass);

}  // namespace papilio::detail
