#include "codegen/parameters.hpp"

#include <bit>

namespace papilio::detail {
namespace {

void put_parameters(Bytes& bytes, const Pass& pass, std::size_t rank) {
  std::vector<GridDimension> grid = pass.grid;
  grid.resize(rank);
  for (const GridDimension& dimension : grid) {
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
}

}  // namespace

Divisor::Divisor(std::uint32_t divisor)
    : value(divisor),
      // 2^(32 + shift) / divisor, rounded up, has 33 bits. The kernel adds back the highest.
      multiplier(static_cast<std::uint32_t>(
          ((std::bit_ceil(std::uint64_t{divisor}) - divisor) << 32U) / divisor + 1)),
      shift(static_cast<std::uint32_t>(std::bit_width(divisor - 1))) {}

void Divisor::put(Bytes& bytes) const {
  for (const std::uint32_t field : {value, multiplier, shift}) bytes.put(field);
}

std::size_t grid_rank(std::span<const Pass> passes) {
  std::size_t rank = 1;
  for (const Pass& pass : passes) rank = std::max(rank, pass.grid.size());
  return rank;
}

std::vector<std::byte> parameters_of(const Pass& pass) {
  Bytes bytes;
  put_parameters(bytes, pass, pass.grid.size());
  return bytes.take();
}

std::vector<std::byte> parameters_of(std::span<const Pass> passes, const Relay& relay) {
  Bytes bytes;
  for (std::size_t p = 0; p < passes.size(); ++p) {
    const Pass& pass = passes[p];
    put_parameters(bytes, pass, grid_rank(passes));
    for (const Access* access : {&pass.source(), &pass.target()}) {
      bytes.put<std::uint64_t>(access->start);
      bytes.put<std::uint64_t>(relay.scratch_strides[p][access->side]);
    }
    for (const std::size_t count :
         {std::reduce(relay.tiles.begin(), relay.tiles.begin() + std::ptrdiff_t(p)),
          relay.tiles[p]})
      bytes.put(static_cast<std::uint32_t>(count));
  }
  Divisor(std::reduce(relay.tiles.begin(), relay.tiles.end())).put(bytes);
  Divisor(relay.ring > 0 ? relay.ring : relay.batons).put(bytes);
  for (const std::size_t count : {relay.batons, relay.lag})
    bytes.put(static_cast<std::uint32_t>(count));
  return bytes.take();
}

}  // namespace papilio::detail
