// What the kernels of pass.cl and relay.cl have in common.
//
//   LIMITS_REGISTERS  a build option does, which NVIDIA ignores if the group's size is declared

#if LIMITS_REGISTERS
#define KERNEL __kernel
#else
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
#endif

// host/codegen/hooks.cpp spells out the caller's parameters.
#if HAS_HOOKS
#define HOOK_PARAMETERS papilio_hook_parameters
#else
#define HOOK_PARAMETERS
#endif

// A hook's loads for neighbouring elements merge once the compiler knows that its buffer is
// aligned.
#if PTX
#define ALIGNED(buffer) ((size_t)(buffer) & ~(size_t)15)
#else
#define ALIGNED(buffer) (buffer)
#endif

#define RUN_ROUND(round) round(&tile);

// Going through an integer keeps the compiler from merging this 64-bit sum into every access.
#define ADVANCED(format, array, side)                         \
  (__global STORED(format)*)((size_t)array + array##_offset + \
                             (size_t)tile.place.offsets.side * sizeof(STORED(format)))
