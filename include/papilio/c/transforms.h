#pragma once

#include <papilio/c/plan.h>

PAPILIO_BEGIN_C

/// Which direction is divided by the length, as in NumPy. ORTHO divides both by its root.
typedef int32_t papilio_norm;
enum { PAPILIO_NORM_BACKWARD = 0, PAPILIO_NORM_ORTHO = 1, PAPILIO_NORM_FORWARD = 2 };

/// Where the elements of an array lie.
typedef struct papilio_storage {
  const size_t* strides;  ///< In elements, one per axis. NULL means row-major.
  bool planar;            ///< Complex only: the imaginary parts are an array of their own.
} papilio_storage;

typedef int32_t papilio_fourier_kind;
enum {
  PAPILIO_FFT = 0,   ///< numpy.fft.fftn
  PAPILIO_RFFT = 1,  ///< numpy.fft.rfftn: n / 2 + 1 bins along the last of `axes`.
  PAPILIO_DCT = 2,   ///< scipy.fft.dctn
  PAPILIO_DST = 3    ///< scipy.fft.dstn
};

/// A transform over some axes of an array. The other axes are the batch.
typedef struct papilio_fourier {
  papilio_fourier_kind kind;
  size_t rank;
  const size_t* shape;  ///< Of the forward direction's input.
  size_t axis_count;
  const int* axes;  ///< Negative axes count from the end. By default, the last one.
  papilio_type scalar;
  papilio_norm norm;
  double scale;           ///< Multiplies the result of either direction. By default 1.
  int type;               ///< Of a DCT or DST: 1 to 4. By default 2.
  bool real_input;        ///< Of an FFT, which then gives the whole spectrum of real values.
  papilio_storage input;  ///< Of the forward direction, as is `output`.
  papilio_storage output;
  papilio_reserved reserved;
} papilio_fourier;

PAPILIO_API papilio_status papilio_plan_fourier(const papilio_engine* engine,
                                                const papilio_fourier* problem,
                                                const papilio_plan_options* options,
                                                papilio_plan** plan, papilio_error** error);

// For an RFFT, each writes `rank` numbers.
/// The shape of the complex array.
PAPILIO_API papilio_status papilio_spectrum_shape(const papilio_fourier* problem, size_t* shape,
                                                  papilio_error** error);
/// Strides that give the real array the room of its spectrum, to run in place with no extra pass.
PAPILIO_API papilio_status papilio_padded_strides(const papilio_fourier* problem, size_t* strides,
                                                  papilio_error** error);

/// A Walsh-Hadamard transform of `batch` real rows, each first multiplied by `signs`.
typedef struct papilio_hadamard {
  size_t batch;  ///< By default 1.
  size_t size;
  papilio_type scalar;
  papilio_norm norm;
  double scale;         ///< By default 1.
  size_t group;         ///< Values that are mixed together. By default, a whole row.
  const int8_t* signs;  ///< 1 or -1 for each value of a row or of a group, or none.
  size_t sign_count;
  /// K x K entries of 1 or -1, which mix the K runs of a group. By default,
  /// papilio_hadamard_matrix.
  const int8_t* outer;
  size_t outer_count;  ///< K x K.
  papilio_reserved reserved;
} papilio_hadamard;

PAPILIO_API papilio_status papilio_plan_hadamard(const papilio_engine* engine,
                                                 const papilio_hadamard* problem,
                                                 const papilio_plan_options* options,
                                                 papilio_plan** plan, papilio_error** error);

/// order x order entries of 1 and -1, whose rows are orthogonal.
PAPILIO_API papilio_status papilio_hadamard_matrix(size_t order, int8_t** matrix,
                                                   papilio_error** error);

/// Enqueues a Fourier or Hadamard plan and returns at once. One array as `in` and `out` runs it in
/// place; otherwise `in` is left as it was.
PAPILIO_API papilio_status papilio_forward(const papilio_plan* plan, cl_command_queue queue,
                                           papilio_buffer in, papilio_buffer out,
                                           const papilio_call* call, papilio_error** error);
PAPILIO_API papilio_status papilio_inverse(const papilio_plan* plan, cl_command_queue queue,
                                           papilio_buffer in, papilio_buffer out,
                                           const papilio_call* call, papilio_error** error);

/// Copies to the device, runs on the engine's queue, copies back and waits.
PAPILIO_API papilio_status papilio_forward_host(const papilio_plan* plan, papilio_host_input in,
                                                papilio_host_output out, papilio_error** error);
PAPILIO_API papilio_status papilio_inverse_host(const papilio_plan* plan, papilio_host_input in,
                                                papilio_host_output out, papilio_error** error);

PAPILIO_END_C
