// The C interface on your own queue and buffers: removes a tone from a signal with a real FFT, a
// fill and the inverse. Events order the three, and the host waits only for the result.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <papilio/papilio.h>

enum { length = 1000, bins = length / 2 + 1, kept_bins = 100 };

static void check(cl_int status) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "OpenCL failed with %d\n", status);
  exit(1);
}

static cl_mem make_buffer(cl_context context, size_t bytes) {
  cl_int status = CL_SUCCESS;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &status);
  check(status);
  return buffer;
}

static int fail(papilio_error* error) {
  fprintf(stderr, "%s\n", error->message);
  papilio_free(error);
  return 1;
}

int main(void) {
  papilio_error* error = NULL;
  papilio_engine* engine = NULL;  // For a queue that you already have, pass options with .queue.
  papilio_plan* fft = NULL;
  const papilio_fourier problem = {.kind = PAPILIO_RFFT, .rank = 1, .shape = (size_t[]){length}};
  if (papilio_engine_create(NULL, &engine, &error) ||
      papilio_plan_fourier(engine, &problem, NULL, &fft, &error)) {
    return fail(error);
  }

  float values[length];
  for (int i = 0; i < length; ++i) {
    const double turn = 2 * acos(-1) * i / length;
    values[i] = (float)(3 * cos(50 * turn) + 2 * cos(300 * turn));
  }
  printf("the peak was %.3f\n", values[0]);

  cl_command_queue queue = papilio_engine_queue(engine);
  cl_mem signal = make_buffer(papilio_engine_context(engine), sizeof values);
  cl_mem spectrum = make_buffer(papilio_engine_context(engine), bins * sizeof(cl_float2));
  cl_event events[4];
  check(
      clEnqueueWriteBuffer(queue, signal, CL_FALSE, 0, sizeof values, values, 0, NULL, &events[0]));

  const papilio_call there = {.wait = &events[0], .wait_count = 1, .event = &events[1]};
  if (papilio_forward(fft, queue, papilio_at(signal, 0), papilio_at(spectrum, 0), &there, &error)) {
    return fail(error);
  }
  const cl_float2 zero = {{0, 0}};
  check(clEnqueueFillBuffer(queue, spectrum, &zero, sizeof zero, kept_bins * sizeof zero,
                            (bins - kept_bins) * sizeof zero, 1, &events[1], &events[2]));
  const papilio_call back = {.wait = &events[2], .wait_count = 1, .event = &events[3]};
  if (papilio_inverse(fft, queue, papilio_at(spectrum, 0), papilio_at(signal, 0), &back, &error)) {
    return fail(error);
  }
  check(clEnqueueReadBuffer(queue, signal, CL_TRUE, 0, sizeof values, values, 1, &events[3], NULL));
  printf("the peak is now %.3f\n", values[0]);

  for (int i = 0; i < 4; ++i) clReleaseEvent(events[i]);
  clReleaseMemObject(signal);
  clReleaseMemObject(spectrum);
  papilio_plan_destroy(fft);
  papilio_engine_destroy(engine);
  return 0;
}
