#include "support/devices.hpp"

#include <algorithm>

namespace papilio::test {

Engine invent(const Engine& real, std::size_t local_bytes, std::size_t max_group_size,
              std::size_t vector_bytes) {
  DeviceLimits limits = real.device().limits;
  limits.local_bytes = std::min(limits.local_bytes, local_bytes);
  limits.max_group_size = std::min(limits.max_group_size, max_group_size);
  limits.vector_bytes = vector_bytes;
  limits.registers = 0;
  return {real.queue(), limits};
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

compute::command_queue unordered_queue(const Engine& engine) {
  const compute::device device(engine.device().id);
  const auto offered = device.get_info<cl_command_queue_properties>(CL_DEVICE_QUEUE_PROPERTIES);
  return {compute::context(engine.context()), device,
          offered & (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE)};
}

}  // namespace papilio::test
