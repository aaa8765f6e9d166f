#include "codegen/parameters.hpp"

#include <bit>

#include "codegen/bytes.hpp"

namespace papilio::detail {

Divisor::Divisor(std::uint32_t divisor)
    : value(divisor),
      // 2^(32 + shift) / divisor, rounded up, has 33 bits. The kernel adds back the highest.
      multiplier(static_cast<std::uint32_t>(
          ((std::bit_ceil(std::uint64_t{divisor}) - divisor) << 32U) / divisor + 1)),
      shift(static_cast<std::uint32_t>(std::bit_width(divisor - 1))) {}

std::vector<std::byte> parameters_of(const Pass& pass) {
  Bytes bytes;
  for (const GridDimension& dimension : pass.grid) {
    const Divisor tiles(static_cast<std::uint32_t>(dimension.tiles()));
    bytes.put<std::uint64_t>(dimension.source_stride);
    bytes.put<std::uint64_t>(dimension.target_stride);
    bytes.put<std::uint64_t>(dimension.length);
    bytes.put(static_cast<std::uint32_t>(dimension.extent));
    for (const std::uint32_t field : {tiles.value, tiles.multiplier, tiles.shift}) bytes.put(field);
  }
  bytes.put<std::uint64_t>(pass.source().start);
  bytes.put<std::uint64_t>(pass.target().start);
  for (const Scales& scales : {pass.load_scales, pass.store_scales}) {
    for (const long double scale : scales) bytes.put_real(scale, pass.scalar);
  }
  bytes.put<std::uint64_t>(0);
  return bytes.take();
}

}  // namespace papilio::detail
