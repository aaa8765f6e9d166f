#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include <papilio/limits.hpp>
#include <papilio/plans.hpp>

#include "codegen/kernel.hpp"
#include "monarch/geometry.hpp"

// What a call of a Monarch layer does, step by step. Planning calls neither OpenCL nor CLBlast.

namespace papilio::detail::monarch {

enum class Role {
  in,
  out,
  first,
  second,
  bias,
  grad_out,
  grad_input,
  grad_first,
  grad_second,
  grad_bias,
  scratch,
};

/// An element of one of a call's arrays.
struct Place {
  Role array;
  std::size_t offset = 0;

  [[nodiscard]] Place operator+(std::size_t elements) const { return {array, offset + elements}; }
};

/// One row-major matrix for each block, and the form in which a product takes them.
struct Matrices {
  Place start;
  std::size_t pitch;   ///< From one stored row to the next.
  std::size_t stride;  ///< From one block to the next.
  bool transposed = false;
  bool conjugated = false;
};

/// c = a b for each block, where a is rows x inner and b is inner x columns.
struct Product {
  std::size_t blocks;
  std::size_t rows;
  std::size_t columns;
  std::size_t inner;
  Matrices a;
  Matrices b;
  Matrices c;

  /// The product of one block alone.
  [[nodiscard]] Product block(std::size_t index) const {
    Product one = *this;
    one.blocks = 1;
    for (Matrices* operand : {&one.a, &one.b, &one.c})
      operand->start.offset += index * operand->stride;
    return one;
  }
};

struct Zeros {
  Place start;
  std::size_t elements;
};

/// One of papilio's own kernels, with the arrays that it takes.
struct KernelCall {
  Kernel kernel;
  std::vector<Place> arrays;
  std::string summary;  ///< For people to read.
};

struct Step {
  using Work = std::variant<Product, Zeros, KernelCall>;

  std::string purpose;
  std::vector<Role> serves;  ///< It is skipped when the caller wants none of these results.
  Work work;
};

/// Each step waits for the one before it.
struct Steps {
  std::vector<Step> list{};
  std::size_t scratch_elements = 0;
};

/// As "4 blocks of 8 x 16 by 16 x 100".
std::string describe(const Product& product);

Steps plan_steps(const Geometry& layer, Direction direction, const DeviceLimits& limits);

}  // namespace papilio::detail::monarch
