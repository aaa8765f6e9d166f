// Reorders a layer's 2x2 matrices for pairs.cl. The number of a pair has the bits of its place
// within a butterfly in the middle, and those of the butterfly on either side.
//
//   REAL, PARTS  the type of an entry
//   N_PAIRS      per stage, a power of two
//   N_STAGES     per stack

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

typedef struct {
  uint low_bits;
  uint pair_bits;
  uint pair_stride;
  uint butterfly_stride;
} PackedStage;

// It takes the arguments of every other kernel, and has no use for some.
__kernel void pack(__global const REAL* source, ulong source_offset, __global REAL* target,
                   ulong target_offset, __global const PackedStage* stages, __global REAL* weights,
                   ulong n_scalars, __global REAL* source_imaginary, ulong source_imaginary_offset,
                   __global REAL* target_imaginary, ulong target_imaginary_offset) {
  const ulong scalar = get_global_id(0);
  if (scalar >= n_scalars) return;
  const ulong matrix = scalar / (4 * PARTS);
  const uint number = matrix % N_PAIRS;
  const PackedStage stage = stages[matrix / N_PAIRS % N_STAGES];

  const uint low = number & ((1u << stage.low_bits) - 1);
  const uint pair = (number >> stage.low_bits) & ((1u << stage.pair_bits) - 1);
  const uint butterfly = number >> (stage.low_bits + stage.pair_bits) << stage.low_bits | low;
  const ulong packed =
      matrix - number + pair * stage.pair_stride + butterfly * stage.butterfly_stride;
  target[target_offset + packed * (4 * PARTS) + scalar % (4 * PARTS)] =
      source[source_offset + scalar];
}
