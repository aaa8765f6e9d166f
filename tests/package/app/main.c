// Runs a transform through the C interface.

#include <stdlib.h>

#include <papilio/papilio.h>

int main(void) {
  float values[] = {1, 0, 2, 0, 3, 0, 4, 0};
  const float expected[] = {10, 0, -2, 2, -2, 0, -2, -2};  // Exact, since four points only add.
  const papilio_fourier problem = {.rank = 1, .shape = (size_t[]){4}};
  const papilio_host_input in = {.data = values, .count = 4, .type = PAPILIO_COMPLEX_F32};
  const papilio_host_output out = {.data = values, .count = 4, .type = PAPILIO_COMPLEX_F32};

  papilio_engine* engine = NULL;
  papilio_plan* fft = NULL;
  bool failed = papilio_engine_create(NULL, &engine, NULL) ||
                papilio_plan_fourier(engine, &problem, NULL, &fft, NULL) ||
                papilio_forward_host(fft, in, out, NULL);
  for (int i = 0; i < 8; ++i) failed |= values[i] != expected[i];

  papilio_plan_destroy(fft);
  papilio_engine_destroy(engine);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
