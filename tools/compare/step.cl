// Padding, cropping and the product of spectra, in what OpenCL C, CUDA and C++ have in common, so
// that every peer gets the same code. Whoever includes this defines:
//   real, real2   a scalar, and a pair of them named x and y
//   LANES         the threads that share a run
//   FUNCTION      what declares a function
// and in C++ also `ulong`, `global` and `restrict`.

FUNCTION void copy_run(global const real* restrict from, global real* restrict to, int count,
                       int lane) {
  for (int i = lane; i < count; i += LANES) to[i] = from[i];
}

FUNCTION void multiply_run(global const real2* restrict from, global real2* restrict to, int count,
                           int lane) {
  for (int i = lane; i < count; i += LANES) {
    const real2 a = from[i];
    const real2 b = to[i];
    const real2 product = {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
    to[i] = product;
  }
}

// A run is three counts of scalars: where it starts in a row of `from`, where in a row of `to`, and
// its length.
FUNCTION void do_step(ulong thread, int multiplies, global const real* from, ulong from_stride,
                      global real* to, ulong to_stride, global const ulong* runs,
                      ulong runs_per_row, ulong rows) {
  const ulong row = thread / LANES / runs_per_row;
  if (row >= rows) return;
  global const ulong* run = runs + 3 * (thread / LANES % runs_per_row);
  from += row * from_stride + run[0];
  to += row * to_stride + run[1];
  if (multiplies) {
    multiply_run((global const real2*)from, (global real2*)to, run[2] / 2, thread % LANES);
  } else {
    copy_run(from, to, run[2], thread % LANES);
  }
}

#ifdef __OPENCL_VERSION__
kernel void step_kernel(int multiplies, global const real* from, ulong from_stride, global real* to,
                        ulong to_stride, global const ulong* runs, ulong runs_per_row, ulong rows) {
  do_step(get_global_id(0), multiplies, from, from_stride, to, to_stride, runs, runs_per_row, rows);
}
#endif
