#pragma once

#include <papilio/c/data.h>

PAPILIO_BEGIN_C

/// A layer's other direction is its backward pass.
typedef int32_t papilio_direction;
enum { PAPILIO_FORWARD = 0, PAPILIO_INVERSE = 1, PAPILIO_BACKWARD = 1 };

typedef int32_t papilio_placement;
enum { PAPILIO_OUT_OF_PLACE = 0, PAPILIO_IN_PLACE = 1 };

/// How the results of a pass reach global memory.
typedef int32_t papilio_write_back;
enum {
  PAPILIO_WRITE_BACK_DEFAULT = 0,
  PAPILIO_WRITE_BACK_DIRECT = 1,
  PAPILIO_WRITE_BACK_STRIPED = 2,
  PAPILIO_WRITE_BACK_VECTORISED = 3,
  PAPILIO_WRITE_BACK_TRANSPOSED = 4
};

/// Overrides for the planner's choices. They change the speed of a plan, not what it computes.
typedef struct papilio_tuning {
  size_t max_radix;        ///< The most values in one butterfly.
  size_t values_per_item;  ///< What a work-item holds in a round.
  size_t lanes;            ///< Rows or columns per value: 1, 2, 4, 8 or 16.
  size_t tile_bytes;       ///< Rows are added to a tile up to this size.
  size_t first_pass;       ///< How many points the first of several passes transforms together.
  size_t max_tile_bytes;
  size_t group_size;
  size_t register_limit;
  size_t lag_bytes;        ///< Between passes that share a launch.
  bool separate_launches;  ///< Lets none share one.
  papilio_write_back write_back;
  papilio_reserved reserved;
} papilio_tuning;

/// The caller's OpenCL C, which is run on each element as it is loaded or stored:
///
///     T function(T value, ulong index, parameters...)
typedef struct papilio_hook {
  const char* source;  ///< Defines `function`. NULL for no hook.
  const char* function;
  const char* const* parameters;  ///< Their types, such as "__global const float*".
  size_t parameter_count;
  size_t period;  ///< If not zero, `index` comes modulo this.
} papilio_hook;

typedef struct papilio_hooks {
  papilio_hook load;
  papilio_hook store;           ///< Runs after the scale.
  bool stores_real;             ///< It returns a real number, and so the output is real.
  papilio_direction direction;  ///< The other one runs without hooks.
} papilio_hooks;

/// NULL stands for all zeros.
typedef struct papilio_plan_options {
  papilio_tuning tuning;
  papilio_hooks hooks;
  papilio_reserved reserved;
} papilio_plan_options;

/// Compiled kernels for one problem of any kind. Many threads may run it at once.
typedef struct papilio_plan papilio_plan;

/// Its work may still be queued.
PAPILIO_API void papilio_plan_destroy(papilio_plan* plan);

/// Trips through global memory per call.
PAPILIO_API papilio_status papilio_plan_passes(const papilio_plan* plan,
                                               papilio_direction direction, size_t* passes,
                                               papilio_error** error);
/// The passes, their rounds and the chosen constants, for people to read.
PAPILIO_API papilio_status papilio_plan_explain(const papilio_plan* plan,
                                                papilio_direction direction, char** text,
                                                papilio_error** error);
/// The OpenCL C of every pass.
PAPILIO_API papilio_status papilio_plan_source(const papilio_plan* plan,
                                               papilio_direction direction, char** text,
                                               papilio_error** error);
/// Device memory that is enough for such a call, besides its arrays. This compiles any kernels that
/// the first such call would.
PAPILIO_API papilio_status papilio_plan_scratch_bytes(const papilio_plan* plan,
                                                      papilio_direction direction,
                                                      papilio_placement placement, size_t* bytes,
                                                      papilio_error** error);

typedef int32_t papilio_argument_kind;
enum {
  PAPILIO_ARGUMENT_BUFFER = 0,
  PAPILIO_ARGUMENT_REAL = 1,     ///< A float or a double.
  PAPILIO_ARGUMENT_INTEGER = 2,  ///< Of 1, 2, 4 or 8 bytes.
  PAPILIO_ARGUMENT_OTHER = 3     ///< A vector or a struct.
};

/// For a parameter of a hook. As in clSetKernelArg, a buffer's value is the address of a cl_mem.
typedef struct papilio_argument {
  papilio_argument_kind kind;
  size_t size;
  const void* value;
} papilio_argument;

/// A new handle to the same kernels, which passes these to its hooks: the load hook's first. It
/// copies the values and keeps the buffers alive.
PAPILIO_API papilio_status papilio_plan_with(const papilio_plan* plan,
                                             const papilio_argument* arguments, size_t count,
                                             papilio_plan** bound, papilio_error** error);

PAPILIO_END_C
