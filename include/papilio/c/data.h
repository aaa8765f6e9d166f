#pragma once

#include <papilio/c/engine.h>

PAPILIO_BEGIN_C

/// What one element is. A field named `scalar` takes a real type. The 16-bit ones compute in f32.
typedef int32_t papilio_type;
enum {
  PAPILIO_F32 = 0,
  PAPILIO_F64 = 1,
  PAPILIO_F16 = 2,
  PAPILIO_BF16 = 3,
  PAPILIO_COMPLEX_F32 = 4,
  PAPILIO_COMPLEX_F64 = 5,
  PAPILIO_COMPLEX_F16 = 6,
  PAPILIO_COMPLEX_BF16 = 7
};

/// An array on the device: a buffer, and the element of it at which the array starts.
typedef struct papilio_buffer {
  cl_mem memory;
  size_t offset;
  cl_mem imaginary_memory;  ///< The second plane of a planar array. It may be `memory` again.
  size_t imaginary_offset;
} papilio_buffer;

/// The array that starts at this element of `memory`.
static inline papilio_buffer papilio_at(cl_mem memory, size_t offset) {
  const papilio_buffer buffer = {memory, offset, NULL, 0};
  return buffer;
}

/// An array on the host. A planar one is two real arrays, each of `count` elements of `type`.
typedef struct papilio_host_input {
  const void* data;
  size_t count;  ///< In elements.
  papilio_type type;
  const void* imaginary_data;
} papilio_host_input;

typedef struct papilio_host_output {
  void* data;
  size_t count;
  papilio_type type;
  void* imaginary_data;
} papilio_host_output;

/// What a call on the device may take besides its arrays. NULL stands for all zeros.
typedef struct papilio_call {
  const cl_event* wait;  ///< The work starts after these. NULL events are skipped.
  size_t wait_count;
  cl_event* event;        ///< Receives the event of the last command, for the caller to release.
  cl_event* first_event;  ///< Likewise of the first. On a profiling queue they bracket the call.
  cl_mem scratch;         ///< Used in place of the plan's own: papilio_plan_scratch_bytes of it.
  size_t scratch_offset;  ///< In bytes: a multiple of 32.
  papilio_reserved reserved;
} papilio_call;

/// An array on the device, for programs that make no OpenCL buffers of their own.
///
/// Its transfers run on the engine's queue, after all that is queued there, and wait. Their host
/// array has as many scalars as the tensor, of its type or, between f32 and f64, of the other one.
typedef struct papilio_tensor papilio_tensor;

/// `count` zeros.
PAPILIO_API papilio_status papilio_tensor_create(const papilio_engine* engine, papilio_type type,
                                                 size_t count, papilio_tensor** tensor,
                                                 papilio_error** error);
/// A copy of `values`, stored as `scalar`.
PAPILIO_API papilio_status papilio_tensor_from_host(const papilio_engine* engine,
                                                    papilio_host_input values, papilio_type scalar,
                                                    papilio_tensor** tensor, papilio_error** error);
PAPILIO_API void papilio_tensor_destroy(papilio_tensor* tensor);

/// Valid while the tensor lives. Its memory is NULL for a NULL or an empty tensor.
PAPILIO_API papilio_buffer papilio_tensor_buffer(const papilio_tensor* tensor);
PAPILIO_API papilio_status papilio_tensor_write(papilio_tensor* tensor, papilio_host_input values,
                                                papilio_error** error);
PAPILIO_API papilio_status papilio_tensor_read(const papilio_tensor* tensor,
                                               papilio_host_output values, papilio_error** error);

PAPILIO_END_C
