#pragma once

// papilio works with any version from 1.2, so it hides no call from the program that includes it.
#ifndef CL_TARGET_OPENCL_VERSION
#ifdef CL_HPP_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION CL_HPP_TARGET_OPENCL_VERSION
#else
#define CL_TARGET_OPENCL_VERSION 300
#endif
#endif
#include <CL/cl.h>

#include <concepts>

namespace papilio {

/// An object that holds one OpenCL handle, as those of Boost.Compute and Khronos's opencl.hpp do.
template <typename T, typename Handle>
concept Wraps = requires(const T& wrapper) {
  { wrapper.get() } -> std::convertible_to<Handle>;
};

template <typename T, typename Handle>
concept Provides = Wraps<T, Handle> || std::convertible_to<const T&, Handle>;

/// An argument that is an OpenCL handle, or anything that holds one. It takes no reference.
template <typename Handle>
class Borrowed {
 public:
  Borrowed(Handle handle) : handle_(handle) {}

  template <Provides<Handle> Owner>
  Borrowed(const Owner& owner) {
    if constexpr (Wraps<Owner, Handle>) {
      handle_ = owner.get();
    } else {
      handle_ = owner;
    }
  }

  operator Handle() const { return handle_; }

 private:
  Handle handle_;
};

using Queue = Borrowed<cl_command_queue>;

}  // namespace papilio
