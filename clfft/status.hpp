#pragma once

#include <papilio/error.hpp>
#include <papilio/opencl.hpp>  // Sets the OpenCL version, so it comes before clFFT.h.

#include <clFFT.h>

namespace papilio::clfft {

/// A failure that its status describes in full, and that programs may provoke on purpose.
struct Refusal {
  clfftStatus status;
};

inline void require(bool condition, clfftStatus otherwise) {
  if (!condition) throw Refusal{otherwise};
}

/// What a caller's pointer leads to.
template <typename T>
T& at(T* pointer) {
  require(pointer != nullptr, CLFFT_INVALID_HOST_PTR);
  return *pointer;
}

/// The status of the exception in flight. clFFT has no call that returns a message, so the message
/// of any but a Refusal goes to standard error.
clfftStatus report_exception() noexcept;

/// The body of an entry point.
template <typename Work>
clfftStatus guarded(const Work& work) noexcept {
  try {
    work();
    return CLFFT_SUCCESS;
  } catch (...) {
    return report_exception();
  }
}

}  // namespace papilio::clfft
