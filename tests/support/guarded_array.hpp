#pragma once

#include <cstddef>

#include <papilio/papilio.hpp>

#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>

#include "support/values.hpp"

namespace papilio::test {

/// An array on the device with NaNs around it. A stray read spoils the result, and read() finds a
/// stray write. Transfers block, and use the engine's queue.
class GuardedArray {
 public:
  static constexpr std::size_t guard_elements = 256;

  /// Starts as NaNs.
  GuardedArray(const Engine& engine, ElementType type, std::size_t count,
               std::size_t offset = guard_elements);
  GuardedArray(const Engine& engine, ElementType type, const Values& values,
               std::size_t offset = guard_elements);

  void write(const Values& values);
  /// Also checks the guards.
  [[nodiscard]] Values read() const;

  operator Buffer() const { return {buffer_.get(), offset_}; }

 private:
  mutable boost::compute::command_queue queue_;
  ElementType type_;
  std::size_t count_;
  std::size_t offset_;
  boost::compute::buffer buffer_;
};

}  // namespace papilio::test
