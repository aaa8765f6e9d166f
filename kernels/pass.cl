// The kernel: one work-group takes one tile through all the rounds.
//
//   NAME              of the kernel
//   ROUNDS            a list of RUN_ROUND(round) and BARRIER
//   LIMITS_REGISTERS  a build option does, which NVIDIA ignores if the group's size is declared

#if LIMITS_REGISTERS
#define KERNEL __kernel
#else
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
#endif

#define RUN_ROUND(round) round(&tile);

// Going through an integer keeps the compiler from merging this 64-bit sum into every access.
#define ADVANCED(format, array, scalars) \
  (__global STORED(format)*)((size_t)(array) + (size_t)(scalars) * sizeof(*(array)))

// The source and the target are one array when the pass runs in place.
KERNEL void NAME(__global STORED(SOURCE_FORMAT) * source, ulong source_offset,
                 __global STORED(TARGET_FORMAT) * target, ulong target_offset,
                 __global const Real* restrict table, __global const Real* restrict weights,
                 const Parameters parameters, __global STORED(SOURCE_FORMAT) * source_imaginary,
                 ulong source_imaginary_offset, __global STORED(TARGET_FORMAT) * target_imaginary,
                 ulong target_imaginary_offset) {
  __local Value exchange[EXCHANGE_SIZE];
  const Place place = locate(get_group_id(0), &parameters);
  const Tile tile = {
      ADVANCED(SOURCE_FORMAT, source, source_offset + place.source),
      ADVANCED(SOURCE_FORMAT, source_imaginary, source_imaginary_offset + place.source),
      ADVANCED(TARGET_FORMAT, target, target_offset + place.target),
      ADVANCED(TARGET_FORMAT, target_imaginary, target_imaginary_offset + place.target),
      table,
      weights,
      (__local Lanes*)exchange,
      &parameters,
      place};
  ROUNDS
}
