#pragma once

#include <string_view>

#include <papilio/error.hpp>
#include <papilio/opencl.hpp>  // Sets the OpenCL version, so it comes before Boost.Compute.

#include <fmt/core.h>
#include <boost/compute/exception/opencl_error.hpp>

namespace papilio::detail {

namespace compute = boost::compute;

inline DeviceError failure(std::string_view action, cl_int status) {
  return {fmt::format("OpenCL failed to {}: {} ({})", action,
                      compute::opencl_error::to_string(status), status),
          status};
}

/// For the calls that bypass Boost.Compute, whose wait lists allocate and whose builds take every
/// device of the context.
inline void check(std::string_view action, cl_int status) {
  if (status != CL_SUCCESS) throw failure(action, status);
}

/// Boost.Compute's get_info, without the retain and release that a wrapper adds to every call.
template <typename Value, typename Getter, typename Handle>
Value query(Getter getter, Handle handle, cl_uint property) {
  Value value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): OpenCL's handles are pointers.
  check("inspect a buffer or queue", getter(handle, property, sizeof(Value), &value, nullptr));
  return value;
}

/// Runs `work`, and turns Boost.Compute's exceptions into DeviceError.
template <typename Work>
decltype(auto) attempt(std::string_view action, const Work& work) {
  try {
    return work();
  } catch (const compute::opencl_error& error) {
    throw failure(action, error.error_code());
  }
}

}  // namespace papilio::detail
