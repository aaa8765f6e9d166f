// The benchmark's own kernels. The host defines:
//   F16, BF16, F32 or F64   the type of the data
//   CHUNK                   consecutive values per work-item: 1 on a GPU, thousands on a CPU

#if defined(F64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
#else
typedef float real;
#endif

void store(global void* out, size_t index, real value) {
#if defined(F16)
  vstore_half(value, index, (global half*)out);
#elif defined(BF16)
  ((global ushort*)out)[index] = as_uint(value) >> 16;
#else
  ((global real*)out)[index] = value;
#endif
}

// Uniform in [-1, 1]: a hash of the seed, by SplitMix64's constants.
real random_value(ulong seed) {
  ulong bits = (seed + 1) * 0x9e3779b97f4a7c15UL;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9UL;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebUL;
  return (real)as_long(bits ^ bits >> 31) * 0x1p-63f;
}

size_t chunk_start(void) { return get_global_id(0) * CHUNK; }
size_t chunk_end(ulong count) { return min((ulong)chunk_start() + CHUNK, count); }

// The yardstick: no transform can be much faster than moving its data once.
kernel void copy(global const uint4* in, global uint4* out, ulong count) {
  for (size_t i = chunk_start(); i < chunk_end(count); ++i) out[i] = in[i];
}

kernel void fill_random(global uchar* out, ulong seed, ulong count) {
  for (size_t i = chunk_start(); i < chunk_end(count); ++i) store(out, i, random_value(seed + i));
}

// Libraries agree only on half spectra that some real array has. In those, bins 0 and length / 2
// are their own mirror images; a real value that is the same in every line of a row is such.
kernel void make_hermitian(global uchar* out, ulong length, ulong lines_per_row, ulong lines) {
  for (size_t line = chunk_start(); line < chunk_end(lines); ++line) {
    for (int edge = 0; edge < (length % 2 == 0 ? 2 : 1); ++edge) {
      const size_t bin = line * (length / 2 + 1) + edge * (length / 2);
      store(out, 2 * bin, random_value(line / lines_per_row * 2 + edge));
      store(out, 2 * bin + 1, 0);
    }
  }
}
