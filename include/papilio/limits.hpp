#pragma once

#include <cstddef>

namespace papilio {

/// All that the planner knows about a device. The defaults describe a modest GPU.
struct DeviceLimits {
  std::size_t local_bytes = std::size_t{32} << 10;  ///< What one kernel may declare.
  std::size_t max_group_size = 256;
  std::size_t compute_units = 8;
  std::size_t max_allocation_bytes = std::size_t{1} << 30;
  /// The width of a CPU's vector registers. Zero where work-items are the lanes, as on a GPU.
  std::size_t vector_bytes = 0;
  bool fp64 = false;
  /// Per compute unit, where NVIDIA's compiler can be told how many a kernel may take; else zero.
  std::size_t registers = 0;
  /// The compute capability, such as 90, where NVIDIA's compiler takes inline PTX; else zero.
  std::size_t ptx = 0;
  /// Of a cache that all work-groups share, where a group may also wait for earlier ones; else
  /// zero.
  std::size_t shared_cache_bytes = 0;
  /// Of a CPU's last cache. Arrays of half this size or more are written past it; with 0, none is.
  std::size_t cpu_cache_bytes = 0;
};

}  // namespace papilio
