#include "support/devices.hpp"

#include <algorithm>

namespace papilio::test {

Engine invent(const Engine& real, const DeviceLimits& most) {
  DeviceLimits limits = real.device().limits;
  limits.local_bytes = std::min(limits.local_bytes, most.local_bytes);
  limits.max_group_size = std::min(limits.max_group_size, most.max_group_size);
  limits.max_allocation_bytes = std::min(limits.max_allocation_bytes, most.max_allocation_bytes);
  limits.vector_bytes = most.vector_bytes;
  limits.fp64 &= most.fp64;
  limits.registers = 0;
  limits.cpu_cache_bytes = limits.local_bytes / 8;  // So that small arrays are streamed too.
  return {real.queue(), limits};
}

Engine invent(const Engine& real, std::size_t local_bytes, std::size_t max_group_size,
              std::size_t vector_bytes) {
  return invent(real, {.local_bytes = local_bytes,
                       .max_group_size = max_group_size,
                       .max_allocation_bytes = SIZE_MAX,
                       .vector_bytes = vector_bytes,
                       .fp64 = true});
}

Engine invented_gpu(std::size_t local_bytes, std::size_t max_group_size) {
  return invent(Engine(), local_bytes, max_group_size, 0);
}

Engine invented_cpu(std::size_t vector_bytes, std::size_t local_bytes) {
  return invent(Engine(), local_bytes, 256, vector_bytes);
}

Engine tiny_gpu() { return invented_gpu(1 << 10, 32); }

std::vector<Scalar> scalars_of(const Engine& engine) {
  if (engine.device().limits.fp64) return {Scalar::f32, Scalar::f64};
  return {Scalar::f32};
}

}  // namespace papilio::test
