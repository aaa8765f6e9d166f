#pragma once

#include <papilio/c/base.h>

PAPILIO_BEGIN_C

/// All that the planner knows about a device. The defaults describe a modest GPU.
typedef struct papilio_limits {
  size_t local_bytes;           ///< What one kernel may declare. By default 32 KiB.
  size_t max_group_size;        ///< By default 256.
  size_t compute_units;         ///< By default 8.
  size_t max_allocation_bytes;  ///< By default 1 GiB.
  size_t vector_bytes;          ///< Of a CPU's vector registers. Zero on a GPU.
  size_t registers;             ///< Per compute unit, where NVIDIA's compiler takes a limit.
  size_t ptx;                   ///< The compute capability, where NVIDIA's compiler takes PTX.
  size_t shared_cache_bytes;    ///< Where a work-group may wait for earlier ones.
  size_t cpu_cache_bytes;       ///< A CPU writes arrays from half this size past its caches.
  bool fp64;
  papilio_reserved reserved;
} papilio_limits;

typedef int32_t papilio_device_kind;
enum { PAPILIO_DEVICE_GPU = 0, PAPILIO_DEVICE_CPU = 1, PAPILIO_DEVICE_OTHER = 2 };

/// An OpenCL device, as its driver reports it.
typedef struct papilio_device {
  cl_device_id id;
  papilio_device_kind kind;
  const char* name;
  const char* platform;
  const char* driver;
  size_t memory_bytes;
  papilio_limits limits;
  papilio_reserved reserved;
} papilio_device;

/// An array of every device of every platform. PAPILIO_UNSUPPORTED when there is none.
PAPILIO_API papilio_status papilio_devices(papilio_device** devices, size_t* count,
                                           papilio_error** error);

/// The device that `selector` names: an index into that array, "gpu", "cpu" or part of a name.
/// With NULL, the variable PAPILIO_DEVICE decides; without that, the best GPU, or else the CPU.
PAPILIO_API papilio_status papilio_find_device(const char* selector, papilio_device** device,
                                               papilio_error** error);

/// Where compiled kernels and the winners of papilio_plan_tune stay between runs of a program.
typedef struct papilio_cache {
  /// By default PAPILIO_CACHE_DIR, or else "papilio" in XDG_CACHE_HOME or in ~/.cache.
  const char* folder;
  size_t max_bytes;  ///< By default PAPILIO_CACHE_MIB mebibytes, or else 256 of them.
  bool disabled;     ///< Keeps no kernels.
  /// The folder of the winners. "" switches them off. By default PAPILIO_WINNERS, which may be
  /// "off", or else "papilio/winners" in XDG_DATA_HOME or in ~/.local/share.
  const char* winners;
} papilio_cache;

typedef struct papilio_engine_options {
  /// The caller's queue, which brings its context and device. By default the engine makes its own.
  cl_command_queue queue;
  const char* device;            ///< In place of a queue: a selector for papilio_find_device.
  const papilio_limits* limits;  ///< To plan as if the device had these.
  papilio_cache cache;
  papilio_reserved reserved;
} papilio_engine_options;

/// Makes plans for one device in one context. All that is made from it may outlive it.
typedef struct papilio_engine papilio_engine;

/// `options` may be NULL.
PAPILIO_API papilio_status papilio_engine_create(const papilio_engine_options* options,
                                                 papilio_engine** engine, papilio_error** error);
PAPILIO_API void papilio_engine_destroy(papilio_engine* engine);

// These stay the engine's: do not free or release them. Each is NULL for a NULL engine.
PAPILIO_API const papilio_device* papilio_engine_device(const papilio_engine* engine);
PAPILIO_API cl_context papilio_engine_context(const papilio_engine* engine);
PAPILIO_API cl_command_queue papilio_engine_queue(const papilio_engine* engine);

PAPILIO_END_C
