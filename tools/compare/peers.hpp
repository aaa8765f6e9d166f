#pragma once

#include "bench/library.hpp"
#include "bench/operations.hpp"

namespace papilio::tools {

/// papilio through its C interface.
[[nodiscard]] Library papilio_c_library();
/// papilio on arrays of the host, transfers included.
[[nodiscard]] Library papilio_host_library();

// Each is defined only where its library was found.
[[nodiscard]] Library vkfft_library();
[[nodiscard]] Library clfft_library();
[[nodiscard]] Library fftw_library();
[[nodiscard]] Library cufft_library();

/// The whole batch of an f32 or f64 case in one of these families, and nothing of any other.
template <Family... Families>
std::size_t rows_of(const Case& work, const Device&) {
  return ((work.operation->family == Families) || ...) && !work.is_16_bit() ? work.batch : 0;
}

inline bool is_forward(const Case& work) { return work.operation->direction == Direction::forward; }

/// Lengths or strides, for the peers that take up to three with the contiguous axis first.
inline Shape innermost_first(const Shape& sizes) {
  if (sizes.size() > 3) throw Unsupported("it takes at most three axes");
  return {sizes.rbegin(), sizes.rend()};
}

}  // namespace papilio::tools
