#include <string>

#include "clfft/rig.hpp"

namespace papilio::test {
namespace {

void set_callback(clfftPlanHandle plan, clfftCallbackType type, const std::string& source,
                  cl_mem user_data = nullptr, int local_bytes = 0) {
  REQUIRE_SUCCESS(clfftSetPlanCallback(plan, "f", source.c_str(), local_bytes, type, &user_data,
                                       user_data != nullptr ? 1 : 0));
}

const char* const doubling_reader = R"(
  float2 f(__global void* in, uint i, __global void* data) { return 2 * ((__global float2*)in)[i]; })";

const char* const halving_writer = R"(
  void f(__global void* out, uint i, __global void* data, float2 z) {
    ((__global float2*)out)[i] = z / 2;
  })";

TEST_SUITE("callbacks") {
  TEST_CASE("either one alone, and both, see offsets by the plan's strides") {
    Session session;
    const Side side{CLFFT_COMPLEX_INTERLEAVED, {2, 17, 70}};
    Trial trial{{8, 4}, 3, side, side, CLFFT_INPLACE};
    const clfftPlanHandle plan = plan_of(session, trial);
    clfftPlanHandle other = 0;
    REQUIRE_SUCCESS(clfftCopyPlan(&other, session.context, plan));

    set_callback(plan, PRECALLBACK, doubling_reader);
    check_run(session, plan, trial, 2);
    set_callback(other, POSTCALLBACK, halving_writer);
    check_run(session, other, trial, 0.5);
    set_callback(plan, POSTCALLBACK, halving_writer);
    trial.direction = CLFFT_BACKWARD;
    check_run(session, plan, trial);

    // A copy of a plan keeps them.
    clfftPlanHandle copy = 0;
    REQUIRE_SUCCESS(clfftCopyPlan(&copy, session.context, other));
    trial.direction = CLFFT_FORWARD;
    check_run(session, copy, trial, 0.5);
  }

  TEST_CASE("real and planar forms") {
    Session session;
    Trial trial{{10}, 3, {CLFFT_REAL, {1, 11}}, {CLFFT_HERMITIAN_PLANAR, {1, 7}}};
    clfftPlanHandle plan = plan_of(session, trial);
    set_callback(plan, PRECALLBACK, R"(
      float f(__global void* in, uint i, __global void* data) { return 4 * ((__global float*)in)[i]; })");
    set_callback(plan, POSTCALLBACK, R"(
      void f(__global void* re, __global void* im, uint i, __global void* data, float x, float y) {
        ((__global float*)re)[i] = -x;
        ((__global float*)im)[i] = -y;
      })");
    check_run(session, plan, trial, -4);

    if (!find_device().limits.fp64) return;
    std::swap(trial.input, trial.output);
    trial.scalar = Scalar::f64;
    plan = plan_of(session, trial);
    set_callback(plan, PRECALLBACK, R"(
      double2 f(__global void* re, __global void* im, uint i, __global void* data) {
        return 5 * (double2)(((__global double*)re)[i], ((__global double*)im)[i]);
      })");
    set_callback(plan, POSTCALLBACK, R"(
      void f(__global void* out, uint i, __global void* data, double x) {
        ((__global double*)out)[i] = 4 * x;
      })");
    check_run(session, plan, trial, 2);
  }

  TEST_CASE("buffers of a type and size that only the callbacks know") {
    Session session;
    const clfftPlanHandle plan = session.default_plan({16});
    REQUIRE_SUCCESS(clfftSetResultLocation(plan, CLFFT_OUTOFPLACE));
    set_callback(plan, PRECALLBACK, R"(
      float2 f(__global void* in, uint i, __global void* data) {
        return (float2)(i < 4 ? ((__global char*)in)[i] : 0, 0);
      })");
    set_callback(plan, POSTCALLBACK, R"(
      void f(__global void* out, uint i, __global void* data, float2 z) {
        if (i % 8 == 0) ((__global float*)out)[i / 8] = z.x;
      })");
    std::vector<cl_char> samples{1, -2, 30, 4};
    const compute::buffer in(session.context, samples.size(),
                             CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, samples.data());
    const compute::buffer out(session.context, 2 * sizeof(float), CL_MEM_WRITE_ONLY);
    REQUIRE_SUCCESS(session.forward(plan, in.get(), out.get()));
    CHECK(session.download(out, real_f32) == Values{1 - 2 + 30 + 4, 1 + 2 + 30 - 4});
  }

  TEST_CASE("each is called once per element, with its own user data, which the plan keeps") {
    Session session;
    constexpr std::size_t length = 37;
    const clfftPlanHandle plan = session.default_plan({length});
    REQUIRE_SUCCESS(clfftSetPlanBatchSize(plan, 9));
    const compute::buffer reads = session.upload(Values(9 * length), real_f32);
    const compute::buffer writes = session.upload(Values(9 * length), real_f32);
    const std::string reader = R"(
      float2 f(__global void* in, uint i, __global void* data) {
        return ((__global float*)data)[i] += 1;
      })";
    set_callback(plan, PRECALLBACK, reader, session.upload(Values(9 * length), real_f32).get());
    set_callback(plan, POSTCALLBACK, R"(
      void f(__global void* out, uint i, __global void* data, float2 z) {
        ((__global float*)data)[i] += 1;
      })",
                 writes.get());
    const compute::buffer unused(session.context, 1);
    REQUIRE_SUCCESS(session.forward(plan, unused.get()));
    set_callback(plan, PRECALLBACK, reader, reads.get());
    REQUIRE_SUCCESS(session.forward(plan, unused.get()));
    CHECK(session.download(reads, real_f32) == Values(9 * length, 1));
    CHECK(session.download(writes, real_f32) == Values(9 * length, 2));
  }

  TEST_CASE("local memory and barriers") {
    Session session;
    const Side side{CLFFT_COMPLEX_INTERLEAVED, {1, 10}};
    const Trial trial{{10}, 9, side, side};
    const clfftPlanHandle plan = plan_of(session, trial);
    // Each work-item's value goes to a neighbour, who doubles it.
    const std::string exchange = R"(
      float2 doubled(float2 z, __local float2* shared) {
        shared[get_local_id(0)] = z;
        barrier(CLK_LOCAL_MEM_FENCE);
        shared[(get_local_id(0) + 1) % get_local_size(0)] *= 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        return shared[get_local_id(0)];
      })";
    constexpr int local_bytes = 64 * sizeof(cl_float2);
    set_callback(plan, PRECALLBACK, exchange + R"(
      float2 f(__global void* in, uint i, __global void* data, __local void* shared) {
        return doubled(((__global float2*)in)[i], shared);
      })",
                 nullptr, local_bytes);
    set_callback(plan, POSTCALLBACK, exchange + R"(
      void f(__global void* out, uint i, __global void* data, float2 z, __local void* shared) {
        ((__global float2*)out)[i] = doubled(z, shared);
      })",
                 nullptr, local_bytes);
    check_run(session, plan, trial, 4);
  }

  TEST_CASE("bad callbacks are refused") {
    Session session;
    const clfftPlanHandle plan = session.default_plan({16});
    CHECK(clfftSetPlanCallback(plan, nullptr, "", 0, PRECALLBACK, nullptr, 0) ==
          CLFFT_INVALID_ARG_VALUE);
    CHECK(clfftSetPlanCallback(plan, "f", "", -1, PRECALLBACK, nullptr, 0) ==
          CLFFT_INVALID_ARG_VALUE);
    CHECK(clfftSetPlanCallback(plan, "f", "", 0, PRECALLBACK, nullptr, 2) == CLFFT_NOTIMPLEMENTED);

    set_callback(plan, PRECALLBACK, halving_writer);
    CHECK(session.bake(plan) == CLFFT_BUILD_PROGRAM_FAILURE);
    set_callback(plan, PRECALLBACK, doubling_reader, nullptr, 1 << 30);
    CHECK(session.bake(plan) == CLFFT_INVALID_ARG_VALUE);
    const Session other;
    set_callback(plan, PRECALLBACK, doubling_reader, compute::buffer(other.context, 4).get());
    CHECK(session.bake(plan) == CLFFT_INVALID_CONTEXT);
    set_callback(plan, PRECALLBACK, doubling_reader);
    REQUIRE_SUCCESS(clfftSetPlanBatchSize(plan, std::size_t{1} << 60));
    CHECK(session.bake(plan) == CLFFT_NOTIMPLEMENTED);
  }
}

}  // namespace
}  // namespace papilio::test
