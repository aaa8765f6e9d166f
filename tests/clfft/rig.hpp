#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <papilio/papilio.hpp>

#include <clFFT.h>
#include <doctest/doctest.h>
#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>

#include "checks/values.hpp"

#define REQUIRE_SUCCESS(...) REQUIRE((__VA_ARGS__) == CLFFT_SUCCESS)

namespace papilio::test {

using namespace checks;
namespace compute = boost::compute;

using Sizes = std::vector<std::size_t>;

/// A queue in a new context, between clfftSetup and clfftTeardown.
struct Session {
  Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  [[nodiscard]] clfftPlanHandle default_plan(const Sizes& lengths) const;
  [[nodiscard]] compute::buffer upload(const Values& values, ElementType type) const;
  Values download(const compute::buffer& buffer, ElementType type);
  clfftStatus bake(clfftPlanHandle plan) const;
  /// Enqueues a forward transform, by default in place.
  clfftStatus forward(clfftPlanHandle plan, cl_mem in, cl_mem out = nullptr,
                      cl_mem temporary = nullptr) const;

  compute::device device;
  compute::context context;
  compute::command_queue queue;
};

/// Strides run x first, and end with the distance.
struct Side {
  clfftLayout layout = CLFFT_COMPLEX_INTERLEAVED;
  Sizes strides;
};

struct Trial {
  Sizes lengths;
  std::size_t batch = 1;
  Side input;
  Side output;
  clfftResultLocation location = CLFFT_OUTOFPLACE;
  Scalar scalar = Scalar::f32;
  clfftDirection direction = CLFFT_FORWARD;
};

[[nodiscard]] clfftPlanHandle plan_of(const Session& session, const Trial& trial);

/// Runs the plan on random values. The result must be `scale` times their DFT, and nothing else in
/// the buffers may change, except in place. The default scale is clFFT's.
void check_run(Session& session, clfftPlanHandle plan, const Trial& trial, long double scale = 0);

/// Each row of `actual` is the DFT of that row of `signal`, to the accuracy of f32.
void check_rows(const Values& actual, const Values& signal, std::size_t length);

}  // namespace papilio::test
