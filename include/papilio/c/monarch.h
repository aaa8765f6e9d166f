#pragma once

#include <papilio/c/plan.h>

PAPILIO_BEGIN_C

/// The shape of a row-major tensor of dense blocks.
typedef struct papilio_block_shape {
  size_t blocks;
  size_t rows;
  size_t columns;
} papilio_block_shape;

typedef struct papilio_monarch_shapes {
  papilio_block_shape first;
  papilio_block_shape second;
} papilio_monarch_shapes;

/// A Monarch layer: two block-diagonal factors with a transposition between them. It pads each of
/// `batch` rows with zeros, keeps the first out_size results, and adds the bias.
typedef struct papilio_monarch {
  size_t batch;  ///< By default 1.
  size_t in_size;
  size_t out_size;                ///< By default in_size.
  size_t blocks;                  ///< In each factor, shaped as MonarchLinear's. By default 4.
  papilio_monarch_shapes shapes;  ///< Any shapes, in place of `blocks`.
  papilio_type scalar;            ///< f32 or f64, of the data and the weights alike.
  bool is_complex;
  bool bias;
  papilio_reserved reserved;
} papilio_monarch;

PAPILIO_API papilio_status papilio_plan_monarch(const papilio_engine* engine,
                                                const papilio_monarch* problem, papilio_plan** plan,
                                                papilio_error** error);

/// The shapes of a layer's two tensors.
PAPILIO_API papilio_status papilio_monarch_weight_shapes(const papilio_monarch* problem,
                                                         papilio_monarch_shapes* shapes,
                                                         papilio_error** error);

typedef struct papilio_monarch_weights {
  papilio_buffer first;
  papilio_buffer second;
  papilio_buffer bias;  ///< out_size elements, if the layer has a bias.
} papilio_monarch_weights;

/// Those without memory are not computed.
typedef struct papilio_monarch_gradients {
  papilio_buffer input;
  papilio_buffer first;
  papilio_buffer second;
  papilio_buffer bias;
} papilio_monarch_gradients;

// As those of a butterfly.
PAPILIO_API papilio_status papilio_monarch_forward(const papilio_plan* plan, cl_command_queue queue,
                                                   const papilio_monarch_weights* weights,
                                                   papilio_buffer in, papilio_buffer out,
                                                   const papilio_call* call, papilio_error** error);
PAPILIO_API papilio_status papilio_monarch_forward_host(const papilio_plan* plan,
                                                        const papilio_monarch_weights* weights,
                                                        papilio_host_input in,
                                                        papilio_host_output out,
                                                        papilio_error** error);
PAPILIO_API papilio_status papilio_monarch_backward(
    const papilio_plan* plan, cl_command_queue queue, const papilio_monarch_weights* weights,
    papilio_buffer in, papilio_buffer grad_out, const papilio_monarch_gradients* gradients,
    const papilio_call* call, papilio_error** error);

/// A Monarch layer on the host. A complex number is two doubles, and counts as two.
typedef struct papilio_monarch_factors {
  papilio_monarch layer;  ///< Set its batch and scalar as you like, and plan it.
  double* first;
  size_t first_count;
  double* second;
  size_t second_count;
  double* bias;
  size_t bias_count;
  papilio_reserved reserved;
} papilio_monarch_factors;

/// Parameters to start training from, as MonarchLinear's.
PAPILIO_API papilio_status papilio_initialize_monarch(const papilio_monarch* layer, uint64_t seed,
                                                      papilio_monarch_factors** factors,
                                                      papilio_error** error);

/// What a saved state leaves unsaid.
typedef struct papilio_monarch_load_options {
  size_t in_size;    ///< By default, all that the first factor takes.
  size_t out_size;   ///< By default the bias's, or else all that the second gives.
  const char* name;  ///< The layer in a model's state, such as "mlp.fc1".
  papilio_reserved reserved;
} papilio_monarch_load_options;

/// Reads a state of MonarchLinear saved by safetensors. `options` may be NULL.
PAPILIO_API papilio_status papilio_load_monarch(const char* path,
                                                const papilio_monarch_load_options* options,
                                                papilio_monarch_factors** factors,
                                                papilio_error** error);

PAPILIO_END_C
