#pragma once

#include <array>
#include <span>
#include <string_view>

#include "codegen/source.hpp"
#include "plan/pass.hpp"

namespace papilio::detail {

std::string_view real_type(Scalar scalar);
/// As kernels/storage.cl names it.
std::string_view format_of(Scalar scalar);

/// Writes what every kernel begins with: its types, and the format of the array on each Side.
void begin_kernel(Source& source, Scalar scalar, const std::array<Scalar, sides.size()>& formats,
                  std::size_t lanes = 1, bool cpu = false, std::size_t ptx = 0);

/// The address spaces of a pass's source and target, and of its table.
struct Spaces {
  std::string_view data = "__global";
  std::string_view table = "__global";
};

/// Writes that, and all else that the rounds of one launch count on.
void begin_passes(Source& source, std::span<const Pass> passes, const Spaces& spaces = {});

}  // namespace papilio::detail
