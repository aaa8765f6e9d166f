#include "callback.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>
#include <boost/compute/program.hpp>

namespace papilio::clfft {
namespace {

// The caller's macros are still defined here, so every name has a prefix.
constexpr std::string_view program_text = R"cl(#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#line 1 "callback"
{source}

#line 1 "call of the callback"
__kernel void papilio_callback(__global void* papilio_first, __global void* papilio_second,
                               __global {type}* papilio_packed, __global void* papilio_user_data,
                               uint papilio_count) {{
  __local ulong16 papilio_local[{local_blocks}];
  {guard}
  const uint papilio_index = get_global_id(0);
  const uint papilio_offset = {offset};
  __global {type}* papilio_value = papilio_packed + {packed_offset};
  {call};
}}
)cl";

std::string type_name(ElementType type) {
  return fmt::format("{}{}", type.scalar == Scalar::f64 ? "double" : "float",
                     type.complex ? "2" : "");
}

/// Where element number papilio_index lies. The batch size is left out, to share the program.
std::string offset_in(const Array& array) {
  std::string sum = "0";
  std::size_t below = 1;
  for (std::size_t axis = array.shape.size() - 1; axis > 0; below *= array.shape[axis--]) {
    sum += fmt::format(" + papilio_index / {}u % {}u * {}ul", below, array.shape[axis],
                       array.storage.strides[axis]);
  }
  return fmt::format("{} + papilio_index / {}u * {}ul", sum, below, array.storage.strides[0]);
}

std::string call_of(clfftCallbackType type, const Callback& callback, bool planar) {
  const std::string start = fmt::format("{}(papilio_first, {}papilio_offset, papilio_user_data",
                                        callback.function, planar ? "papilio_second, " : "");
  const char* end = callback.local_bytes > 0 ? ", (__local void*)papilio_local)" : ")";
  if (type == PRECALLBACK) return fmt::format("*papilio_value = {}{}", start, end);
  return fmt::format("{}, {}{}", start,
                     planar ? "(*papilio_value).s0, (*papilio_value).s1" : "*papilio_value", end);
}

std::string source_of(clfftCallbackType type, const Callback& callback, const Array& array) {
  const bool has_local = callback.local_bytes > 0;
  return fmt::format(
      program_text, fmt::arg("source", callback.source), fmt::arg("type", type_name(array.type)),
      fmt::arg("local_blocks", has_local ? (callback.local_bytes - 1) / sizeof(cl_ulong16) + 1 : 1),
      fmt::arg("guard", has_local ? "" : "if (get_global_id(0) >= papilio_count) return;"),
      fmt::arg("offset", offset_in(array)), fmt::arg("packed_offset", offset_in(packed(array))),
      fmt::arg("call", call_of(type, callback, array.storage.planar)));
}

void check(const Engine& engine, const Callback& callback, const Array& array) {
  // Doubles, since these products have met no limit yet and could overflow.
  double elements = 1;
  double last = 0;
  for (std::size_t axis = 0; axis < array.shape.size(); ++axis) {
    const auto length = static_cast<double>(array.shape[axis]);
    elements *= length;
    last += (length - 1) * static_cast<double>(array.storage.strides[axis]);
  }
  if (std::max(elements, last) > std::numeric_limits<cl_uint>::max()) {
    throw DeviceError("a callback's offset is a uint, which cannot span this array",
                      CLFFT_NOTIMPLEMENTED);
  }
  if (const std::size_t most = engine.device().limits.local_bytes; callback.local_bytes > most) {
    throw InvalidArgument(fmt::format("{} asks for {} bytes of local memory, but there are {}",
                                      callback.function, callback.local_bytes, most));
  }
  if (callback.user_data.get() != nullptr &&
      callback.user_data.get_context().get() != engine.context()) {
    throw DeviceError(fmt::format("{}'s user data belongs to another context", callback.function),
                      CLFFT_INVALID_CONTEXT);
  }
}

/// For the engine's device alone, where Boost.Compute would build for all in the context.
compute::program compile(const Engine& engine, compute::program_cache& programs,
                         const std::string& source) {
  const std::string key = fmt::format("{} {}", fmt::ptr(engine.device().id), source);
  if (const auto known = programs.get(key)) return *known;

  auto program = compute::program::create_with_source(source, compute::context(engine.context()));
  const compute::device device(engine.device().id);
  const cl_int status = clBuildProgram(program, 1, &device.get(), "-w", nullptr, nullptr);
  if (status != CL_SUCCESS) {
    throw DeviceError(
        fmt::format("a callback does not compile:\n{}",
                    program.get_build_info<std::string>(CL_PROGRAM_BUILD_LOG, device)),
        status);
  }
  programs.insert(key, program);
  return program;
}

}  // namespace

CallbackKernel::CallbackKernel(const Engine& engine, compute::program_cache& programs,
                               clfftCallbackType type, const Callback& callback, const Array& array)
    : user_data_(callback.user_data) {
  check(engine, callback, array);
  kernel_ =
      compile(engine, programs, source_of(type, callback, array)).create_kernel("papilio_callback");
  const std::size_t count = array.elements();
  kernel_.set_arg(3, user_data_.get());
  kernel_.set_arg(4, static_cast<cl_uint>(count));

  const auto most = kernel_.get_work_group_info<std::size_t>(compute::device(engine.device().id),
                                                             CL_KERNEL_WORK_GROUP_SIZE);
  group_size_ = std::min<std::size_t>(most, 256);
  if (callback.local_bytes > 0) {
    // It may wait at a barrier, so no work-item may idle. Its memory was sized for clFFT's groups,
    // which on a GPU have 64 work-items or more.
    group_size_ = std::min<std::size_t>(most, 64);
    while (count % group_size_ != 0) --group_size_;
  }
  work_items_ = (count + group_size_ - 1) / group_size_ * group_size_;
}

Event CallbackKernel::enqueue(cl_command_queue queue, const Buffer& callers, cl_mem packed_array,
                              WaitList wait) {
  kernel_.set_args(callers.memory, callers.imaginary_memory, packed_array);
  cl_event done = nullptr;
  const cl_int status = clEnqueueNDRangeKernel(queue, kernel_, 1, nullptr, &work_items_,
                                               &group_size_, static_cast<cl_uint>(wait.size()),
                                               wait.empty() ? nullptr : wait.data(), &done);
  if (status != CL_SUCCESS) throw compute::opencl_error(status);
  return {nullptr, done};
}

Callback plain_reader(const Array& array) {
  constexpr std::string_view interleaved =
      "{0} plain(__global {0}* z, uint i, __global void* unused) {{ return z[i]; }}";
  constexpr std::string_view planar =
      "{0} plain(__global {1}* re, __global {1}* im, uint i, __global void* unused) {{\n"
      "  return ({0})(re[i], im[i]);\n}}";
  return {.function = "plain",
          .source = fmt::format(fmt::runtime(array.storage.planar ? planar : interleaved),
                                type_name(array.type), type_name({array.type.scalar}))};
}

}  // namespace papilio::clfft
