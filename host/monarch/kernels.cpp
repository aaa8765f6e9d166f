#include "monarch/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "codegen/bytes.hpp"
#include "codegen/files.hpp"
#include "codegen/parameters.hpp"
#include "codegen/preamble.hpp"

namespace papilio::detail::monarch {
namespace {

constexpr std::size_t widest_tile = 64;

std::size_t largest_group(const DeviceLimits& limits) {
  return std::bit_floor(std::min<std::size_t>(limits.max_group_size, 256));
}

std::size_t local_elements(ElementType type, const DeviceLimits& limits) {
  return local_bytes(limits) / type.bytes();
}

std::size_t tile_side(std::size_t size, std::size_t most) {
  return std::min(std::bit_ceil(size), most);
}

struct Grid {
  std::size_t groups;
  std::size_t group_size;
};

Bytes uints(std::initializer_list<std::size_t> values) {
  Bytes bytes;
  for (const std::size_t value : values) bytes.put(static_cast<std::uint32_t>(value));
  return bytes;
}

Kernel make_kernel(const File& file, const std::vector<Constant>& constants, Bytes parameters,
                   Grid grid, ElementType type, const DeviceLimits& limits) {
  Source source;
  begin_kernel(source, type.scalar, {type.scalar, type.scalar, type.scalar}, 1,
               limits.vector_bytes > 0);
  source.open({{"IS_COMPLEX", type.complex}, {"GROUP_SIZE", grid.group_size}});
  source.instantiate({files::monarch_element, file}, constants);
  return {.name = std::string(file.name),
          .source = source.text(),
          .group_size = grid.group_size,
          .groups = grid.groups,
          .parameters = parameters.take(),
          .arrays = {Binding{kernel_slots[0]}, Binding{kernel_slots[1]}, Binding{kernel_slots[2]}}};
}

}  // namespace

Transposition::Transposition(const Geometry& layer, std::size_t pitch, const DeviceLimits& limits)
    : layer_(layer), pitch_(pitch), limits_(limits) {
  // Half of the room is left for the tile's padding.
  const std::size_t tile =
      std::bit_floor(std::min(local_elements(layer.type, limits) / 2, 16 * largest_group(limits)));
  tile_values_ = tile_side(layer.untruncated(), std::size_t{1} << (std::bit_width(tile) / 2));
  tile_rows_ = tile / tile_values_;
}

std::size_t Transposition::bands() const { return ceil_div(layer_.batch, tile_rows_); }

KernelCall Transposition::to_rows(Place columns) const {
  return call(false, {{Role::out}, columns, {Role::bias}});
}

KernelCall Transposition::to_columns(Place columns, Place sums) const {
  return call(true, {{Role::grad_out}, columns, sums});
}

KernelCall Transposition::call(bool to_columns, std::vector<Place> arrays) const {
  const std::size_t column_size = to_columns ? layer_.untruncated() : layer_.out_size;
  const Grid grid{bands() * ceil_div(column_size, tile_values_),
                  std::min(largest_group(limits_), tile_rows_ * tile_values_)};
  return {make_kernel(files::monarch_transpose,
                      {{"ROW_SIZE", layer_.out_size},
                       {"COLUMN_SIZE", column_size},
                       {"TILE_ROWS", tile_rows_},
                       {"TILE_VALUES", tile_values_},
                       {"TO_COLUMNS", to_columns},
                       {"HAS_BIAS", layer_.bias}},
                      uints({layer_.batch, pitch_}), grid, layer_.type, limits_),
          std::move(arrays),
          fmt::format("{}, in tiles of {} x {}", to_columns ? "rows to columns" : "columns to rows",
                      tile_rows_, tile_values_)};
}

Parts parts_for(const BlockShape& shape, std::size_t batch, const DeviceLimits& limits) {
  constexpr std::size_t groups_per_unit = 32;
  constexpr std::size_t longest = 4096;  // The rounding error grows with the length of a sum.
  const std::size_t tiles =
      ceil_div(shape.rows, widest_tile) * ceil_div(shape.columns, widest_tile);
  if (tiles > limits.compute_units) return {};
  const std::size_t wanted =
      std::max(ceil_div(groups_per_unit * limits.compute_units, shape.blocks * tiles),
               ceil_div(batch, longest));
  // A part must read far more than it writes.
  const std::size_t shortest = 4 * std::max({shape.rows, shape.columns, widest_tile});
  return {std::clamp<std::size_t>(batch / shortest, 1, wanted), shape.elements()};
}

KernelCall product_kernel(const Product& product, const Parts& parts, ElementType type,
                          const DeviceLimits& limits) {
  // A work-item owns up to 4 x 4 sums, and two padded panels of side x side / 2 must fit.
  std::size_t side = widest_tile;
  const auto items_for = [&](std::size_t tile) {
    return std::min({tile, side / 2, std::max<std::size_t>(tile / 4, 8)});
  };
  while (side > 2 && (side * (side + 4) > local_elements(type, limits) ||
                      items_for(side) * items_for(side) > largest_group(limits))) {
    side /= 2;
  }
  const std::size_t depth = side / 2;
  const std::size_t tile_rows = tile_side(product.rows, side);
  const std::size_t tile_columns = tile_side(product.columns, side);

  const auto& [blocks, rows, columns, inner, a, b, c] = product;
  const std::size_t part_length = round_up(ceil_div(inner, parts.count), depth);
  Bytes parameters = uints({rows, columns, inner, part_length, parts.stride, a.pitch, a.stride,
                            b.pitch, b.stride, c.pitch, c.stride});
  const Sizes digits{ceil_div(columns, tile_columns), ceil_div(rows, tile_rows), blocks};
  for (const std::size_t digit : digits) Divisor(static_cast<std::uint32_t>(digit)).put(parameters);
  const Grid grid{detail::product(digits) * parts.count,
                  items_for(tile_rows) * items_for(tile_columns)};
  return {make_kernel(files::monarch_product,
                      {{"TILE_ROWS", tile_rows},
                       {"TILE_COLUMNS", tile_columns},
                       {"ITEMS_ACROSS", items_for(tile_columns)},
                       {"DEPTH", depth},
                       {"A_TRANSPOSED", a.transposed},
                       {"B_TRANSPOSED", b.transposed},
                       {"B_CONJUGATED", b.conjugated}},
                      std::move(parameters), grid, type, limits),
          {a.start, b.start, c.start},
          fmt::format("{}{}, in tiles of {} x {}", describe(product),
                      parts.count > 1 ? fmt::format(", cut into {} parts", parts.count) : "",
                      tile_rows, tile_columns)};
}

KernelCall sum_kernel(Place parts, std::size_t count, std::size_t size, Place total,
                      ElementType type, const DeviceLimits& limits) {
  const std::size_t scalars = size * (type.complex ? 2 : 1);
  const Sum sum{.terms = count,
                .term_stride = scalars,
                .row_length = scalars,
                .source = {kernel_slots[0], type.scalar},
                .target = {kernel_slots[1], type.scalar}};
  return {generate(sum, limits), {parts, total}, fmt::format("the sum of {} parts", count)};
}

}  // namespace papilio::detail::monarch
