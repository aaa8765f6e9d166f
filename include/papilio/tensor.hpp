#pragma once

#include <cstddef>
#include <memory>

#include <papilio/export.h>
#include <papilio/data.hpp>
#include <papilio/engine.hpp>

namespace papilio {

/// An array on the device, for programs that make no OpenCL buffers of their own. Copies share it.
///
/// Its transfers run on the engine's queue, after all that is queued there, and wait. Their host
/// array has as many scalars as the tensor, of its type or, between f32 and f64, of the other one.
class PAPILIO_API Tensor {
 public:
  /// Converts to a null Buffer.
  Tensor() = default;
  /// Zeros.
  Tensor(const Engine& engine, ElementType type, std::size_t elements);
  /// A copy. No values give a null tensor.
  Tensor(const Engine& engine, HostInput values) : Tensor(engine, values, values.type.scalar) {}
  Tensor(const Engine& engine, HostInput values, Scalar scalar);

  /// The Buffer is valid while a copy of the tensor lives.
  operator Buffer() const&;
  operator Buffer() const&& = delete;

  void write(HostInput values) const;
  void read(HostOutput values) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace papilio
