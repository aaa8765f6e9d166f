#include "monarch/steps.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "monarch/kernels.hpp"
#include "plan/arithmetic.hpp"
#include "plan/check_range.hpp"

// Between the factors each row of the batch is a column: value j of row b lies at j * pitch + b.
// A block of the first factor then owns adjacent rows of that matrix, and a block of the second
// owns rows that lie L apart. Either is an operand as BLAS takes it, so the permutation is free.

namespace papilio::detail::monarch {
namespace {

Matrices transposed(Matrices matrices) {
  matrices.transposed = true;
  return matrices;
}

Matrices blocks_of(Role tensor, const BlockShape& shape) {
  return {{tensor}, shape.columns, shape.rows * shape.columns};
}

/// Rows start on a cache line. An odd number of lines keeps them from competing for a cache's sets.
std::size_t pitch_for(std::size_t batch, ElementType type) {
  const std::size_t line = 128 / type.bytes();
  return batch < 16 * line ? batch : (ceil_div(batch, line) | 1) * line;
}

class Planner {
 public:
  Planner(const Geometry& layer, const DeviceLimits& limits) : layer_(layer), limits_(limits) {}

  Steps forward() && {
    apply_first(Role::out);
    const auto [blocks, rows, columns] = layer_.second;
    begin("second factor", {Role::out});
    multiply({blocks, rows, layer_.batch, columns, blocks_of(Role::second, layer_.second),
              interleaved(middle_), interleaved(outer_)});
    begin(layer_.bias ? "output, with the bias" : "output", {Role::out});
    add(Transposition(layer_, pitch_, limits_).to_rows(outer_));
    return std::move(steps_);
  }

  /// The input's gradient comes last, so that it may overwrite the input or the output's gradient.
  Steps backward() && {
    take_output_gradient();
    apply_first(Role::grad_second);
    const auto [blocks, rows, columns] = layer_.second;
    begin("gradient of the second factor", {Role::grad_second});
    sum_over_batch({{blocks, rows, columns, layer_.batch, interleaved(outer_),
                     conjugated(transposed(interleaved(middle_))),
                     blocks_of(Role::grad_second, layer_.second)}},
                   layer_.second, false);

    begin("gradient between the factors", {Role::grad_first, Role::grad_input});
    multiply({blocks, columns, layer_.batch, rows,
              conjugated(transposed(blocks_of(Role::second, layer_.second))), interleaved(outer_),
              interleaved(middle_)});
    differentiate_first();
    return std::move(steps_);
  }

 private:
  [[nodiscard]] Matrices adjacent(Place matrix) const {
    return {matrix, pitch_, layer_.first.rows * pitch_};
  }
  [[nodiscard]] Matrices interleaved(Place matrix) const {
    return {matrix, layer_.second.blocks * pitch_, pitch_};
  }
  [[nodiscard]] Matrices runs_of(Role rows) const {
    return {{rows}, layer_.in_size, layer_.first.columns};
  }
  [[nodiscard]] Matrices conjugated(Matrices matrices) const {
    matrices.conjugated = layer_.type.complex;
    return matrices;
  }

  /// The padding is never stored. Instead the block in which the input ends is a product of its
  /// own, with a smaller `width`, and later blocks have none.
  [[nodiscard]] std::vector<Product> without_padding(Product product,
                                                     std::size_t Product::*width) const {
    const std::size_t rest = layer_.in_size % layer_.first.columns;
    std::vector<Product> products;
    product.blocks = layer_.in_size / layer_.first.columns;
    if (product.blocks > 0) products.push_back(product);
    Product last = product.block(product.blocks);
    last.*width = rest;
    if (rest > 0) products.push_back(last);
    return products;
  }

  void apply_first(Role result) {
    const auto [blocks, rows, columns] = layer_.first;
    begin("first factor", {result});
    const Product whole{blocks,
                        rows,
                        layer_.batch,
                        columns,
                        blocks_of(Role::first, layer_.first),
                        transposed(runs_of(Role::in)),
                        adjacent(middle_)};
    for (const Product& product : without_padding(whole, &Product::inner)) multiply(product);
    const std::size_t fed = ceil_div(layer_.in_size, columns);
    if (fed < blocks) add(Zeros{whole.block(fed).c.start, (blocks - fed) * whole.c.stride});
  }

  void differentiate_first() {
    const auto [blocks, rows, columns] = layer_.first;
    begin("gradient of the first factor", {Role::grad_first});
    const Product factor{blocks,
                         rows,
                         columns,
                         layer_.batch,
                         adjacent(middle_),
                         conjugated(runs_of(Role::in)),
                         blocks_of(Role::grad_first, layer_.first)};
    sum_over_batch(without_padding(factor, &Product::columns), layer_.first,
                   layer_.in_size < blocks * columns);

    begin("gradient of the input", {Role::grad_input});
    const Product input{blocks,
                        layer_.batch,
                        columns,
                        rows,
                        transposed(adjacent(middle_)),
                        conjugated(blocks_of(Role::first, layer_.first)),
                        runs_of(Role::grad_input)};
    for (const Product& product : without_padding(input, &Product::columns)) multiply(product);
  }

  void take_output_gradient() {
    const Transposition transposition(layer_, pitch_, limits_);
    begin("gradient of the output",
          {Role::grad_input, Role::grad_first, Role::grad_second, Role::grad_bias});
    add(transposition.to_columns(outer_, parts_));
    if (!layer_.bias) return;
    begin("gradient of the bias", {Role::grad_bias});
    add_parts(transposition.bands(), layer_.out_size, {Role::grad_bias});
  }

  /// The products fill a factor's gradient, except for the entries that see only padding.
  void sum_over_batch(std::vector<Product> products, const BlockShape& shape, bool padded) {
    const Place gradient = products.front().c.start;
    const Parts parts = parts_for(shape, layer_.batch, limits_);
    const Place target = parts.count > 1 ? parts_ : gradient;
    if (padded) add(Zeros{target, parts.count * shape.elements()});
    for (Product& product : products) {
      product.c.start = target + product.c.start.offset;
      multiply(product, parts);
    }
    if (parts.count > 1) add_parts(parts.count, shape.elements(), gradient);
  }

  void multiply(const Product& product, const Parts& parts = {}) {
    const bool blas_has_it = parts.count == 1 && (product.b.transposed || !product.b.conjugated);
    blas_has_it ? add(product) : add(product_kernel(product, parts, layer_.type, limits_));
  }

  void add_parts(std::size_t count, std::size_t size, Place total) {
    steps_.scratch_elements = std::max(steps_.scratch_elements, parts_.offset + count * size);
    add(sum_kernel(parts_, count, size, total, layer_.type, limits_));
  }

  void begin(std::string purpose, std::vector<Role> serves) {
    purpose_ = std::move(purpose);
    serves_ = std::move(serves);
  }
  void add(Step::Work work) { steps_.list.push_back({purpose_, serves_, std::move(work)}); }

  const Geometry& layer_;
  const DeviceLimits& limits_;
  std::size_t pitch_ = pitch_for(layer_.batch, layer_.type);
  // Scratch holds the values between the factors, those after the second, and the parts of a sum.
  Place middle_{Role::scratch};
  Place outer_ = middle_ + layer_.middle() * pitch_;
  Place parts_ = outer_ + layer_.untruncated() * pitch_;
  Steps steps_{.scratch_elements = parts_.offset};
  std::string purpose_;
  std::vector<Role> serves_;
};

}  // namespace

std::string describe(const Product& product) {
  return fmt::format("{0} block{1} of {2} x {3} by {3} x {4}", product.blocks,
                     product.blocks == 1 ? "" : "s", product.rows, product.inner, product.columns);
}

Steps plan_steps(const Geometry& layer, Direction direction, const DeviceLimits& limits) {
  constexpr std::size_t any = std::numeric_limits<std::size_t>::max();
  check_range("limits.max_group_size", limits.max_group_size, 1, any);
  check_range("limits.compute_units", limits.compute_units, 1, any);
  check_range("limits.local_bytes", limits.local_bytes, 256, any);
  Planner planner(layer, limits);
  return direction == Direction::forward ? std::move(planner).forward()
                                         : std::move(planner).backward();
}

}  // namespace papilio::detail::monarch
