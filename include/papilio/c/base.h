#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// papilio works with any version from 1.2, so it hides no call from the program that includes it.
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#include <papilio/export.h>

#ifdef __cplusplus
#define PAPILIO_BEGIN_C extern "C" {
#define PAPILIO_END_C }
#else
#define PAPILIO_BEGIN_C
#define PAPILIO_END_C
#endif

PAPILIO_BEGIN_C

/// Zeros, from which later versions take new fields. A struct without them never changes.
typedef uint64_t papilio_reserved[8];

typedef int32_t papilio_status;
enum {
  PAPILIO_OK = 0,
  PAPILIO_INVALID_ARGUMENT = 1,  ///< Wrong on any device. Nothing was enqueued.
  PAPILIO_UNSUPPORTED = 2,       ///< Sound, but this device or this version cannot serve it.
  PAPILIO_DEVICE_ERROR = 3,      ///< An OpenCL call failed.
  PAPILIO_OUT_OF_MEMORY = 4,     ///< On the host.
  PAPILIO_FAILURE = 5            ///< Anything else, such as a file that cannot be written.
};

/// Why a call failed. It is the caller's, to read and then to pass to papilio_free.
typedef struct papilio_error {
  papilio_status status;
  cl_int opencl_status;  ///< Of a PAPILIO_DEVICE_ERROR, and otherwise CL_SUCCESS.
  const char* message;   ///< Never NULL. After a failed build it holds the compiler's whole log.
} papilio_error;

/// Frees an error, a string, an array or a struct that papilio gave, with all that it points to.
PAPILIO_API void papilio_free(void* result);

/// That of the library that is loaded, such as "0.1.0".
PAPILIO_API const char* papilio_version(void);

PAPILIO_END_C
