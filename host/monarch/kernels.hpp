#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "monarch/steps.hpp"

// The kernels that surround CLBlast's products, shaped for a device.

namespace papilio::detail::monarch {

/// Launch finds a kernel's arrays by these names. Here they mean only its first, second and third.
inline constexpr std::array kernel_slots{Memory::input, Memory::output, Memory::scratch};

/// The most that a kernel takes. Beyond it, too few groups would be resident to hide the latency of
/// memory.
inline std::size_t local_bytes(const DeviceLimits& limits) {
  return std::min<std::size_t>(limits.local_bytes, 32 << 10);
}

/// Moves the output, or its gradient, between the caller's rows and the columns in scratch.
class Transposition {
 public:
  Transposition(const Geometry& layer, std::size_t pitch, const DeviceLimits& limits);

  /// Truncates, and adds the bias.
  [[nodiscard]] KernelCall to_rows(Place columns) const;
  /// Pads with zeros. With a bias, it also leaves the sum of each band of rows at `sums`.
  [[nodiscard]] KernelCall to_columns(Place columns, Place sums) const;
  [[nodiscard]] std::size_t bands() const;

 private:
  [[nodiscard]] KernelCall call(bool to_columns, std::vector<Place> arrays) const;

  const Geometry& layer_;
  std::size_t pitch_;
  const DeviceLimits& limits_;
  std::size_t tile_values_;
  std::size_t tile_rows_;
};

/// How the sum over a product's inner index is cut.
struct Parts {
  std::size_t count = 1;
  std::size_t stride = 0;  ///< From one part's result to the next.
};

/// A factor's gradient sums over the batch. Where its blocks are too small to occupy the device,
/// that sum is cut into parts.
Parts parts_for(const BlockShape& shape, std::size_t batch, const DeviceLimits& limits);

KernelCall product_kernel(const Product& product, const Parts& parts, ElementType type,
                          const DeviceLimits& limits);

/// Adds up `count` arrays of `size` elements that lie end to end.
KernelCall sum_kernel(Place parts, std::size_t count, std::size_t size, Place total,
                      ElementType type, const DeviceLimits& limits);

}  // namespace papilio::detail::monarch
