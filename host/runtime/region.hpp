#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "runtime/batch.hpp"

namespace papilio::detail {

/// The bytes of a host array that make up a dense array on the device, in the order of the latter.
class Region {
 public:
  /// The first bytes.
  explicit Region(std::size_t bytes) : run_bytes_(bytes) {}
  /// A chunk of one of the batch's arrays, as Batch::part lays it out.
  Region(const Batch& batch, const Array& array, const Chunk& chunk, std::size_t element_bytes);

  [[nodiscard]] std::size_t bytes() const;
  /// How many of them lie side by side on the host.
  [[nodiscard]] std::size_t run_bytes() const { return run_bytes_; }

  // `piece` holds the dense array from byte `begin` on.
  void gather(const std::byte* array, std::size_t begin, std::span<std::byte> piece) const;
  void scatter(std::byte* array, std::size_t begin, std::span<const std::byte> piece) const;

 private:
  struct Step {
    std::size_t count;
    std::size_t stride;
  };

  template <typename Copy>
  void for_each_run(std::size_t begin, std::size_t bytes, const Copy& copy) const;

  std::size_t first_byte_ = 0;
  std::size_t run_bytes_;
  std::vector<Step> steps_;  ///< From run to run, innermost first.
};

}  // namespace papilio::detail
