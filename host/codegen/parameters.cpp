#include "codegen/parameters.hpp"

#include <bit>

namespace papilio::detail {

Divisor::Divisor(std::uint32_t divisor)
    : value(divisor),
      // 2^(32 + shift) / divisor, rounded up, has 33 bits. The kernel adds back the highest.
      multiplier(static_cast<std::uint32_t>(
          ((std::bit_ceil(std::uint64_t{divisor}) - divisor) << 32U) / divisor + 1)),
      shift(static_cast<std::uint32_t>(std::bit_width(divisor - 1))) {}

void Divisor::put(Bytes& bytes) const {
  for (const std::uint32_t field : {value, multiplier, shift}) bytes.put(field);
}

std::vector<std::byte> parameters_of(const Pass& pass) {
  Bytes bytes;
  for (const GridDimension& dimension : pass.grid) {
    for (const Side side : sides) bytes.put<std::uint64_t>(dimension.strides[side]);
    bytes.put<std::uint64_t>(dimension.length);
    bytes.put(static_cast<std::uint32_t>(dimension.extent));
    Divisor(static_cast<std::uint32_t>(dimension.tiles())).put(bytes);
  }
  for (const Scales& scales : {pass.load_scales, pass.store_scales}) {
    for (const long double scale : scales) bytes.put_real(scale, pass.scalar);
  }
  bytes.put(static_cast<std::uint32_t>(pass.tiles()));
  bytes.put<std::uint32_t>(0);
  return bytes.take();
}

}  // namespace papilio::detail
