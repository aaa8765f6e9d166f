#pragma once

#include <papilio/c/plan.h>

PAPILIO_BEGIN_C

/// Which part of the full convolution of n values with k taps is kept, along each axis.
typedef int32_t papilio_mode;
enum {
  PAPILIO_MODE_FULL = 0,     ///< All n + k - 1 values.
  PAPILIO_MODE_SAME = 1,     ///< The middle n, as in scipy.signal.
  PAPILIO_MODE_VALID = 2,    ///< The |n - k| + 1 that meet no padding.
  PAPILIO_MODE_CAUSAL = 3,   ///< The first n.
  PAPILIO_MODE_CIRCULAR = 4  ///< n values, with the signal taken to repeat. k is at most n.
};

/// The convolution of a row-major array with a filter, over some of its axes.
typedef struct papilio_convolution {
  size_t rank;
  const size_t* shape;
  /// Of the same rank. Along the other axes it has the array's length, or 1 to serve all of them.
  const size_t* filter_shape;
  size_t axis_count;
  const int* axes;  ///< Up to 3. By default, the last one.
  papilio_mode mode;
  bool correlate;  ///< Convolves with the filter reversed and conjugated.
  papilio_type scalar;
  bool is_complex;  ///< Of the array, the filter and the result.
  papilio_reserved reserved;
} papilio_convolution;

/// The plan holds no filter, so a new one needs no new plan.
PAPILIO_API papilio_status papilio_plan_convolution(const papilio_engine* engine,
                                                    const papilio_convolution* problem,
                                                    const papilio_plan_options* options,
                                                    papilio_plan** plan, papilio_error** error);

/// Writes the `rank` lengths of the output.
PAPILIO_API papilio_status papilio_convolution_shape(const papilio_convolution* problem,
                                                     size_t* shape, papilio_error** error);

/// A filter's spectrum on the device, as one convolution's kernels read it.
typedef struct papilio_filter papilio_filter;

/// `taps` is row-major, of filter_shape. The call's event completes when they have been read. It
/// does not use the call's scratch.
PAPILIO_API papilio_status papilio_filter_create(const papilio_plan* plan, cl_command_queue queue,
                                                 papilio_buffer taps, const papilio_call* call,
                                                 papilio_filter** filter, papilio_error** error);
PAPILIO_API papilio_status papilio_filter_from_host(const papilio_plan* plan,
                                                    papilio_host_input taps,
                                                    papilio_filter** filter, papilio_error** error);
PAPILIO_API void papilio_filter_destroy(papilio_filter* filter);

/// As papilio_forward. It waits for the filter as well as for the call's events.
PAPILIO_API papilio_status papilio_convolve(const papilio_plan* plan, cl_command_queue queue,
                                            const papilio_filter* filter, papilio_buffer in,
                                            papilio_buffer out, const papilio_call* call,
                                            papilio_error** error);
PAPILIO_API papilio_status papilio_convolve_host(const papilio_plan* plan,
                                                 const papilio_filter* filter,
                                                 papilio_host_input in, papilio_host_output out,
                                                 papilio_error** error);

PAPILIO_END_C
