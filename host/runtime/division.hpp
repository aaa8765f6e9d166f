#pragma once

#include <cstddef>
#include <functional>

#include <papilio/device.hpp>

#include "runtime/batch.hpp"

// How a call on host data is cut into chunks. Nothing here calls OpenCL.

namespace papilio::detail {

/// What a call needs on the device besides its two arrays.
struct Overhead {
  Sizes allocations;             ///< The bytes of each.
  std::size_t weight_bytes = 0;  ///< Already there, and read again by every chunk.
};

struct Workload {
  Batch batch;
  Extent input;
  Extent output;
  Overhead overhead;
  bool suits_one_buffer = false;  ///< The arrays lie alike, and in place it needs no scratch.

  /// Whether each element of the input has the size and the place of one of the output.
  [[nodiscard]] bool arrays_lie_alike() const;
  /// Whether the device can take it at once.
  [[nodiscard]] bool fits(const Device& device) const;
};

struct Division {
  Workload whole;
  bool fits = true;           ///< The device can take the whole at once.
  Sizes lengths{};            ///< Of a chunk. The last along an axis may be shorter.
  std::size_t in_flight = 1;  ///< The chunks that the device has room for.

  [[nodiscard]] std::size_t chunks() const;
  [[nodiscard]] Chunk chunk(std::size_t number) const;
};

/// Chunks that fit the device, and that are small enough for their transfers to overlap. Throws
/// Unsupported if not even one transform fits.
Division divide(Workload whole, const std::function<Overhead(const Sizes&)>& overhead_of,
                const Device& device);

}  // namespace papilio::detail
