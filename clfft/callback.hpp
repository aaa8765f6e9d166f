#pragma once

#include <cstddef>

#include <papilio/engine.hpp>

#include <boost/compute/kernel.hpp>
#include <boost/compute/utility/program_cache.hpp>

#include "settings.hpp"

namespace papilio::clfft {

/// A kernel that calls a callback once for each element of the caller's array. A pre-callback's
/// results fill the packed() array, and a post-callback is handed that array's values.
///
/// papilio's hooks would save this pass, but they cannot keep clFFT's promises: one call per
/// element, local memory, and buffers that only the callback reads or writes.
class CallbackKernel {
 public:
  CallbackKernel(const Engine& engine, compute::program_cache& programs, clfftCallbackType type,
                 const Callback& callback, const Array& array);

  /// Only one thread may call it at a time.
  Event enqueue(cl_command_queue queue, const Buffer& callers, cl_mem packed_array, WaitList wait);

 private:
  compute::buffer user_data_;
  compute::kernel kernel_;
  std::size_t group_size_ = 1;
  std::size_t work_items_ = 1;
};

/// A pre-callback that reads an array as it is.
[[nodiscard]] Callback plain_reader(const Array& array);

}  // namespace papilio::clfft
