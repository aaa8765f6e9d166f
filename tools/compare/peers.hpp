#pragma once

#include "bench/library.hpp"
#include "bench/operations.hpp"

namespace papilio::tools {

// Each is defined only where its library was found.
[[nodiscard]] Library vkfft_library();
[[nodiscard]] Library clfft_library();
[[nodiscard]] Library fftw_library();
[[nodiscard]] Library cufft_library();

/// The whole batch of a Fourier transform, and nothing of any other case.
inline std::size_t dft_rows(const Case& work, const Device&) {
  return work.operation->family == Family::dft ? work.batch : 0;
}

inline bool is_forward(const Case& work) { return work.operation->direction == Direction::forward; }

/// The lengths with the contiguous axis first, for the peers that take up to three in that order.
inline Shape innermost_first(const Case& work) {
  if (work.shape.size() > 3) throw Unsupported("it takes at most three axes");
  return {work.shape.rbegin(), work.shape.rend()};
}

}  // namespace papilio::tools
