#pragma once

#include <papilio/c/layers.h>
#include <papilio/c/transforms.h>

PAPILIO_BEGIN_C

/// What to make of a problem, for the caller's own kernel.
typedef struct papilio_embedding {
  const char* name;  ///< Of the function: an identifier that the caller's program does not use.
  papilio_direction direction;
  size_t group_size;  ///< Of the calling kernel. By default, what suits the problem.
  papilio_tuning tuning;
  papilio_reserved reserved;
} papilio_embedding;

/// OpenCL C 1.2 that defines `void name(__local T* array)`, name_GROUP_SIZE and name_ARRAY_SIZE.
typedef struct papilio_embedded_function {
  const char* source;
  size_t group_size;      ///< The only size of group that may call it.
  size_t array_size;      ///< In elements of T: the data, and room to work in.
  size_t local_bytes;     ///< Of that array.
  size_t constant_bytes;  ///< Of its tables.
  papilio_reserved reserved;
} papilio_embedded_function;

// The problem's shape is what one work-group holds. `limits` may be NULL. These call no OpenCL.
PAPILIO_API papilio_status papilio_embed_fourier(const papilio_fourier* problem,
                                                 const papilio_limits* limits,
                                                 const papilio_embedding* embedding,
                                                 papilio_embedded_function** function,
                                                 papilio_error** error);
PAPILIO_API papilio_status papilio_embed_hadamard(const papilio_hadamard* problem,
                                                  const papilio_limits* limits,
                                                  const papilio_embedding* embedding,
                                                  papilio_embedded_function** function,
                                                  papilio_error** error);
PAPILIO_API papilio_status papilio_embed_butterfly(const papilio_butterfly* problem,
                                                   const papilio_limits* limits,
                                                   const papilio_embedding* embedding,
                                                   papilio_embedded_function** function,
                                                   papilio_error** error);

PAPILIO_END_C
