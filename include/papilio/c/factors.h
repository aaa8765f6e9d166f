#pragma once

#include <papilio/c/layers.h>
#include <papilio/c/transforms.h>

PAPILIO_BEGIN_C

/// A learned butterfly on the host. A complex number is two doubles, and counts as two. Functions
/// that read one also take one that the caller has filled in.
typedef struct papilio_factors {
  papilio_butterfly layer;  ///< Set its batch, columns and scalar as you like, and plan it.
  double* twiddle;
  size_t twiddle_count;
  double* bias;
  size_t bias_count;
  papilio_reserved reserved;
} papilio_factors;

/// What each 2 x 2 matrix starts as. The names are torch_butterfly's.
typedef int32_t papilio_init;
enum {
  PAPILIO_INIT_RANDN = 0,
  PAPILIO_INIT_ORTHO = 1,
  PAPILIO_INIT_IDENTITY = 2,
  PAPILIO_INIT_FFT_NO_BR = 3,
  PAPILIO_INIT_IFFT_NO_BR = 4
};

/// Parameters to start training from. A seed gives the same values on every platform.
PAPILIO_API papilio_status papilio_initialize(const papilio_butterfly* layer, papilio_init init,
                                              uint64_t seed, papilio_factors** factors,
                                              papilio_error** error);

/// The FFT of a power of two, in one block and a bit reversal.
PAPILIO_API papilio_status papilio_fft_factors(size_t size, papilio_direction direction,
                                               papilio_norm norm, papilio_stride stride,
                                               papilio_factors** factors, papilio_error** error);
/// Sylvester's Hadamard matrix of a power of two, in one real block.
PAPILIO_API papilio_status papilio_hadamard_factors(size_t size, papilio_norm norm,
                                                    papilio_stride stride,
                                                    papilio_factors** factors,
                                                    papilio_error** error);
/// The circulant matrix with this first column of `size` real or complex numbers.
PAPILIO_API papilio_status papilio_circulant_factors(const double* column, size_t size,
                                                     bool is_complex, papilio_factors** factors,
                                                     papilio_error** error);
/// The gather y[j] = x[permutation[j]].
PAPILIO_API papilio_status papilio_permutation_factors(const size_t* permutation, size_t size,
                                                       papilio_factors** factors,
                                                       papilio_error** error);

/// The layer's matrix without its bias: `count` doubles, of shape (groups, out_size, in_size). It
/// is complex if the layer is, unless the layer has both real_input and real_output.
PAPILIO_API papilio_status papilio_to_dense(const papilio_factors* factors, double** matrix,
                                            size_t* count, papilio_error** error);

/// Writes .npy if the name ends so, and otherwise safetensors. After a failure an existing file is
/// as it was.
PAPILIO_API papilio_status papilio_save_factors(const char* path, const papilio_factors* factors,
                                                papilio_error** error);

/// What a file may leave unsaid. It is an error to contradict what it does say.
typedef struct papilio_load_options {
  papilio_stride stride;  ///< Required, unless papilio wrote the file.
  size_t in_size;         ///< By default, the twiddle's width.
  size_t out_size;        ///< By default, all that the stacks give.
  size_t groups;          ///< By default 1.
  size_t width;           ///< Confirms that an in_size of half or less is meant.
  const char* name;       ///< The layer in a model's state, such as "encoder.fc1".
  papilio_reserved reserved;
} papilio_load_options;

/// Reads a file from papilio_save_factors, a twiddle saved by NumPy, or a state of torch_butterfly
/// saved by safetensors. `options` may be NULL.
PAPILIO_API papilio_status papilio_load_factors(const char* path,
                                                const papilio_load_options* options,
                                                papilio_factors** factors, papilio_error** error);

typedef int32_t papilio_fit_weights;
enum { PAPILIO_FIT_ANY = 0, PAPILIO_FIT_REAL = 1, PAPILIO_FIT_COMPLEX = 2 };

/// What papilio_fit may build, and how hard it tries. It chooses the first four that are left zero.
typedef struct papilio_fit_options {
  size_t blocks;
  size_t width;
  papilio_fit_weights weights;
  papilio_stride stride;
  bool no_permutation;  ///< The layer may not reorder its input or its output.
  bool no_descent;      ///< Stops at the closed form.
  double tolerance;     ///< The relative error at which to stop. By default 1e-6.
  size_t steps;         ///< Of gradient descent, at most. By default 1000.
  double rate;          ///< Adam's first rate, over the closed form's error. By default 0.05.
  uint64_t seed;
  /// Called every few steps with `context` and the best error so far.
  void (*progress)(void* context, size_t steps, double error);
  void* context;
  papilio_reserved reserved;
} papilio_fit_options;

/// Errors are the Frobenius norm of the difference over that of the matrix.
typedef struct papilio_fit_result {
  papilio_factors factors;
  double error;
  double closed_form_error;
  size_t steps;
  papilio_reserved reserved;
} papilio_fit_result;

/// Finds a layer that takes x to nearly matrix * x. The matrix is row-major, real or complex, of
/// f32 or f64. `options` may be NULL.
PAPILIO_API papilio_status papilio_fit(const papilio_engine* engine, papilio_host_input matrix,
                                       size_t rows, size_t columns,
                                       const papilio_fit_options* options,
                                       papilio_fit_result** result, papilio_error** error);

PAPILIO_END_C
