// The benchmark's own kernels. The host defines:
//   REAL   float or double
//   CHUNK  consecutive values per work-item: 1 on a GPU, thousands on a CPU

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

size_t chunk_start(void) { return get_global_id(0) * CHUNK; }
size_t chunk_end(ulong count) { return min((ulong)chunk_start() + CHUNK, count); }

// The yardstick: no transform can be much faster than moving its data once.
kernel void copy(global const uint4* in, global uint4* out, ulong count) {
  for (size_t i = chunk_start(); i < chunk_end(count); ++i) out[i] = in[i];
}

// Uniform in [-1, 1]. Each value is a hash of its index, by SplitMix64's constants.
kernel void fill_random(global REAL* out, ulong count) {
  for (size_t i = chunk_start(); i < chunk_end(count); ++i) {
    ulong bits = (i + 1) * 0x9e3779b97f4a7c15UL;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9UL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebUL;
    out[i] = (REAL)as_long(bits ^ bits >> 31) * 0x1p-63f;
  }
}
