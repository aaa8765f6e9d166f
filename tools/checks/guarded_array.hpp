#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <papilio/papilio.hpp>

#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>

#include "checks/array_layout.hpp"
#include "checks/values.hpp"

namespace papilio::checks {

/// An array on the device with NaNs around it, in its gaps and between its planes. A stray read
/// spoils the result, and read() finds a stray write. Transfers block, and use the engine's queue.
class GuardedArray {
 public:
  static constexpr std::size_t guard_elements = 256;

  /// Starts as NaNs.
  GuardedArray(const Engine& engine, const ArrayLayout& layout,
               std::size_t offset = guard_elements);
  GuardedArray(const Engine& engine, ElementType type, std::size_t count,
               std::size_t offset = guard_elements);
  GuardedArray(const Engine& engine, ElementType type, const Values& values,
               std::size_t offset = guard_elements);

  /// Two arrays that start at the same byte.
  static std::pair<GuardedArray, GuardedArray> in_place(const Engine& engine, const ArrayLayout& in,
                                                        const ArrayLayout& out, std::size_t offset);

  void write(const Values& values);
  /// Throws Mismatch if a guard was overwritten.
  [[nodiscard]] Values read() const;
  // The same for a dense array of any size, which they do not copy on the host.
  void write_dense(std::span<const std::byte> elements);
  void read_dense(std::span<std::byte> elements) const;
  /// Of a dense array.
  void check_ends() const;
  /// The whole buffer, guards included.
  [[nodiscard]] std::vector<std::byte> bytes() const;

  operator Buffer() const;

 private:
  GuardedArray(const Engine& engine, ArrayLayout layout, std::size_t start, std::size_t room);

  /// Where each real and imaginary part lies in the buffer, in the order of encode().
  [[nodiscard]] std::vector<std::size_t> places(const ArrayLayout& layout) const;
  void upload(std::size_t first_byte, std::span<const std::byte> content);

  mutable boost::compute::command_queue queue_;
  ArrayLayout layout_;
  std::optional<ArrayLayout> replaced_;  ///< In place, the input, whose elements are no guards.
  std::size_t start_;                    ///< In scalars, as is every place.
  std::size_t imaginary_start_;
  std::size_t room_;
  boost::compute::buffer buffer_;
};

}  // namespace papilio::checks
