#include "monarch/geometry.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "plan/arithmetic.hpp"
#include "plan/check_range.hpp"

namespace papilio {
namespace detail::monarch {
namespace {

MonarchShapes default_shapes(std::size_t in_size, std::size_t out_size, std::size_t blocks) {
  check_range("blocks", blocks, 1, most_elements);
  const std::size_t columns = ceil_div(in_size, blocks);
  const std::size_t rows = ceil_div(out_size, blocks);
  const std::size_t inner = std::min(rows, columns);
  return {{blocks, inner, columns}, {blocks, rows, inner}};
}

void check_tensor(std::string_view factor, const BlockShape& shape) {
  const auto [blocks, rows, columns] = shape;
  if (std::min({blocks, rows, columns}) > 0 && blocks <= most_elements / rows / columns) return;
  throw InvalidArgument(
      fmt::format("the {} factor has the shape ({}, {}, {}), but must have from 1 to {} elements",
                  factor, blocks, rows, columns, most_elements));
}

}  // namespace

Geometry::Geometry(const Monarch& layer)
    : type{layer.scalar, layer.complex},
      batch(layer.batch),
      in_size(layer.in_size),
      out_size(layer.out_size.value_or(in_size)),
      bias(layer.bias) {
  if (layer.scalar != Scalar::f32 && layer.scalar != Scalar::f64) {
    throw InvalidArgument("scalar is a 16-bit type, but a Monarch layer takes f32 or f64");
  }
  if (layer.blocks && layer.shapes) throw InvalidArgument("give blocks or shapes, not both");
  check_range("batch", batch, 1, most_elements);
  check_range("in_size", in_size, 1, most_elements);
  check_range("out_size", out_size, 1, most_elements);

  const MonarchShapes shapes =
      layer.shapes ? *layer.shapes : default_shapes(in_size, out_size, layer.blocks.value_or(4));
  check_tensor("first", first = shapes.first);
  check_tensor("second", second = shapes.second);
  if (middle() != second.blocks * second.columns) {
    throw InvalidArgument(
        fmt::format("the first factor gives {} x {} values, but the second takes {} x {}",
                    first.blocks, first.rows, second.blocks, second.columns));
  }
  check_range("in_size", in_size, 1, first.blocks * first.columns);
  check_range("out_size", out_size, 1, untruncated());
}

}  // namespace detail::monarch

MonarchShapes monarch_shapes(const Monarch& layer) {
  const detail::monarch::Geometry geometry(layer);
  return {geometry.first, geometry.second};
}

}  // namespace papilio
