#pragma once

#include <papilio/c/plan.h>

PAPILIO_BEGIN_C

/// How the distance between paired elements changes from stage to stage.
typedef int32_t papilio_stride;
enum { PAPILIO_STRIDE_DEFAULT = 0, PAPILIO_STRIDE_INCREASING = 1, PAPILIO_STRIDE_DECREASING = 2 };

/// A learned butterfly layer, with torch_butterfly's conventions. It takes a row-major array of
/// shape (batch, groups, in_size, columns) to one of (batch, groups, out_size, columns).
typedef struct papilio_butterfly {
  size_t batch;  ///< By default 1, as are blocks, groups and columns.
  size_t in_size;
  size_t out_size;  ///< By default in_size.
  size_t blocks;
  size_t groups;
  size_t columns;
  size_t width;           ///< n, to which zeros pad the input. By default the least power of two.
  papilio_stride stride;  ///< Of the first block. By default it increases.
  papilio_type scalar;    ///< Of the data. The weights of 16-bit data are f32.
  bool is_complex;
  bool bias;
  bool transpose;    ///< Each stack applies the transpose of its n x n matrix...
  bool conjugate;    ///< ...and its conjugate.
  bool real_input;   ///< Although the layer is complex.
  bool real_output;  ///< Keeps the real part. The bias stays complex.
  /// Gathers before the first stage and after the bias: y[j] = x[permutation[j]]. Each is NULL, or
  /// has in_size or out_size entries.
  const size_t* input_permutation;
  const size_t* output_permutation;
  papilio_reserved reserved;
} papilio_butterfly;

/// The plan holds no weights, so new ones never recompile it.
PAPILIO_API papilio_status papilio_plan_butterfly(const papilio_engine* engine,
                                                  const papilio_butterfly* problem,
                                                  const papilio_plan_options* options,
                                                  papilio_plan** plan, papilio_error** error);

/// Writes six lengths: (groups * stacks, blocks, log2 n, n / 2, 2, 2).
PAPILIO_API papilio_status papilio_twiddle_shape(const papilio_butterfly* problem, size_t* shape,
                                                 papilio_error** error);

/// A layer's parameters on the device, row-major: f64 for f64 data, and otherwise f32.
typedef struct papilio_weights {
  papilio_buffer twiddle;  ///< Its offset is a multiple of 4.
  papilio_buffer bias;     ///< (groups, out_size), if the layer has one.
} papilio_weights;

/// Each is shaped like the array that it is named after. Those without memory are not computed.
typedef struct papilio_gradients {
  papilio_buffer input;
  papilio_buffer twiddle;
  papilio_buffer bias;
} papilio_gradients;

/// As papilio_forward.
PAPILIO_API papilio_status papilio_butterfly_forward(
    const papilio_plan* plan, cl_command_queue queue, const papilio_weights* weights,
    papilio_buffer in, papilio_buffer out, const papilio_call* call, papilio_error** error);
PAPILIO_API papilio_status papilio_butterfly_forward_host(const papilio_plan* plan,
                                                          const papilio_weights* weights,
                                                          papilio_host_input in,
                                                          papilio_host_output out,
                                                          papilio_error** error);

/// The gradients of Re sum(conj(grad_out) * forward(in)). That of the input alone needs no `in`.
PAPILIO_API papilio_status papilio_butterfly_backward(
    const papilio_plan* plan, cl_command_queue queue, const papilio_weights* weights,
    papilio_buffer in, papilio_buffer grad_out, const papilio_gradients* gradients,
    const papilio_call* call, papilio_error** error);

PAPILIO_END_C
