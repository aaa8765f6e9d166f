#pragma once

#include <complex>
#include <cstddef>
#include <vector>

#include <papilio/papilio.hpp>

#include <doctest/doctest.h>

namespace papilio::test {

// An FFT of four points only adds, so its results are exact. Complex values are pairs of floats.
using Floats = std::vector<float>;
inline const Floats ramp{1, 0, 2, 0, 3, 0, 4, 0};
inline const Floats ramp_spectrum{10, 0, -2, 2, -2, 0, -2, -2};
inline constexpr std::size_t ramp_bytes = 8 * sizeof(float);

inline Transform plan_with_gains(const Engine& engine) {
  const Hook gain{
      "float2 gain(float2 z, ulong i, __global const float* g) { return z * g[2 * i]; }",
      "gain",
      {"__global const float*"}};
  return engine.plan(Fft{.shape = {4}}, Hooks{.store = gain});
}
/// With `ramp` as the gains.
inline const Floats gained_spectrum{10, 0, -4, 4, -6, 0, -8, -8};

inline cl_uint references(cl_event event) {
  cl_uint count = 0;
  REQUIRE(clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, sizeof count, &count, nullptr) ==
          CL_SUCCESS);
  return count;
}

/// Around a user event, whose count of references no driver changes behind our back.
inline Event idle_event(cl_context context) {
  cl_event event = clCreateUserEvent(context, nullptr);
  REQUIRE(clSetUserEventStatus(event, CL_COMPLETE) == CL_SUCCESS);
  return {nullptr, event};
}

}  // namespace papilio::test
