// The headers as C99, after the standard header that makes `complex` and `I` macros.

#include <complex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <papilio/papilio.h>

static void require(bool holds, const char* claim) {
  if (holds) return;
  fprintf(stderr, "not so: %s\n", claim);
  exit(1);
}
#define REQUIRE(claim) require(claim, #claim)

static void check_fft(const papilio_engine* engine) {
  const papilio_fourier problem = {.rank = 1, .shape = (size_t[]){4}};
  papilio_plan* plan = NULL;
  REQUIRE(papilio_plan_fourier(engine, &problem, NULL, &plan, NULL) == PAPILIO_OK);

  float complex values[4] = {0, 1, 0, 0};
  const papilio_host_input in = {.data = values, .count = 4, .type = PAPILIO_COMPLEX_F32};
  papilio_host_output out = {.data = values, .count = 4, .type = PAPILIO_COMPLEX_F32};
  REQUIRE(papilio_forward_host(plan, in, out, NULL) == PAPILIO_OK);
  REQUIRE(values[0] == 1 && values[1] == -I && values[2] == -1 && values[3] == I);

  papilio_error* error = NULL;
  out.count = 3;
  REQUIRE(papilio_forward_host(plan, in, out, &error) == PAPILIO_INVALID_ARGUMENT);
  REQUIRE(strstr(error->message, "out has 3 complex f32 elements") != NULL);
  papilio_free(error);
  papilio_plan_destroy(plan);
}

/// Programs that are already built, and bindings that are written out by hand, rely on these.
static void check_sizes(void) {
  if (sizeof(void*) != 8) return;
  REQUIRE(sizeof(papilio_error) == 16);
  REQUIRE(sizeof(papilio_convolution) == 120);
  REQUIRE(sizeof(papilio_buffer) == 32);
  REQUIRE(sizeof(papilio_host_input) == 32);
  REQUIRE(sizeof(papilio_host_output) == 32);
  REQUIRE(sizeof(papilio_call) == 112);
  REQUIRE(sizeof(papilio_embedding) == 232);
  REQUIRE(sizeof(papilio_embedded_function) == 104);
  REQUIRE(sizeof(papilio_limits) == 144);
  REQUIRE(sizeof(papilio_device) == 256);
  REQUIRE(sizeof(papilio_cache) == 32);
  REQUIRE(sizeof(papilio_engine_options) == 120);
  REQUIRE(sizeof(papilio_factors) == 248);
  REQUIRE(sizeof(papilio_load_options) == 112);
  REQUIRE(sizeof(papilio_fit_options) == 144);
  REQUIRE(sizeof(papilio_fit_result) == 336);
  REQUIRE(sizeof(papilio_butterfly) == 152);
  REQUIRE(sizeof(papilio_weights) == 64);
  REQUIRE(sizeof(papilio_gradients) == 96);
  REQUIRE(sizeof(papilio_block_shape) == 24);
  REQUIRE(sizeof(papilio_monarch_shapes) == 48);
  REQUIRE(sizeof(papilio_monarch) == 152);
  REQUIRE(sizeof(papilio_monarch_weights) == 96);
  REQUIRE(sizeof(papilio_monarch_gradients) == 128);
  REQUIRE(sizeof(papilio_monarch_factors) == 264);
  REQUIRE(sizeof(papilio_monarch_load_options) == 88);
  REQUIRE(sizeof(papilio_sgd) == 88);
  REQUIRE(sizeof(papilio_adam) == 104);
  REQUIRE(sizeof(papilio_tuning) == 144);
  REQUIRE(sizeof(papilio_hook) == 40);
  REQUIRE(sizeof(papilio_hooks) == 88);
  REQUIRE(sizeof(papilio_plan_options) == 296);
  REQUIRE(sizeof(papilio_argument) == 24);
  REQUIRE(sizeof(papilio_storage) == 16);
  REQUIRE(sizeof(papilio_fourier) == 160);
  REQUIRE(sizeof(papilio_hadamard) == 136);
  REQUIRE(sizeof(papilio_tune_options) == 80);
  REQUIRE(sizeof(papilio_tune_result) == 256);
}

int main(void) {
  papilio_engine* engine = NULL;
  REQUIRE(papilio_engine_create(NULL, &engine, NULL) == PAPILIO_OK);
  check_fft(engine);
  papilio_engine_destroy(engine);
  check_sizes();
  return 0;
}
