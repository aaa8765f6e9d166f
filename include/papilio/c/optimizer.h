#pragma once

#include <papilio/c/data.h>

PAPILIO_BEGIN_C

/// As torch.optim.SGD.
typedef struct papilio_sgd {
  double rate;  ///< By default 0.01.
  double momentum;
  double weight_decay;
  papilio_reserved reserved;
} papilio_sgd;

/// As torch.optim.AdamW, which is Adam while `weight_decay` is zero.
typedef struct papilio_adam {
  double rate;     ///< By default 0.001.
  double beta1;    ///< By default 0.9.
  double beta2;    ///< By default 0.999.
  double epsilon;  ///< By default 1e-8.
  double weight_decay;
  papilio_reserved reserved;
} papilio_adam;

/// Updates one array of f32 or f64 parameters on the device, and holds its moments. One thread may
/// use it at a time.
typedef struct papilio_optimizer papilio_optimizer;

// For `count` parameters of `type`. `rule` may be NULL.
PAPILIO_API papilio_status papilio_sgd_create(const papilio_engine* engine, const papilio_sgd* rule,
                                              papilio_type type, size_t count,
                                              papilio_optimizer** optimizer, papilio_error** error);
PAPILIO_API papilio_status papilio_adam_create(const papilio_engine* engine,
                                               const papilio_adam* rule, papilio_type type,
                                               size_t count, papilio_optimizer** optimizer,
                                               papilio_error** error);
PAPILIO_API void papilio_optimizer_destroy(papilio_optimizer* optimizer);

/// For the steps that are enqueued from now on. Here zero is zero.
PAPILIO_API papilio_status papilio_optimizer_set_rate(papilio_optimizer* optimizer, double rate,
                                                      papilio_error** error);

/// Enqueues one step, after the call's events and after the step before it.
PAPILIO_API papilio_status papilio_optimizer_step(papilio_optimizer* optimizer,
                                                  cl_command_queue queue, papilio_buffer parameters,
                                                  papilio_buffer gradient, const papilio_call* call,
                                                  papilio_error** error);

PAPILIO_END_C
