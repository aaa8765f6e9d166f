#include <filesystem>
#include <utility>

#include "clfft/rig.hpp"

namespace papilio::test {
namespace {

template <typename Value>
Value get(clfftStatus (*getter)(clfftPlanHandle, Value*), clfftPlanHandle plan) {
  Value value{};
  REQUIRE_SUCCESS(getter(plan, &value));
  return value;
}

template <typename First, typename Second>
std::pair<First, Second> get(clfftStatus (*getter)(clfftPlanHandle, First*, Second*),
                             clfftPlanHandle plan) {
  std::pair<First, Second> values;
  REQUIRE_SUCCESS(getter(plan, &values.first, &values.second));
  return values;
}

Sizes get(clfftStatus (*getter)(clfftPlanHandle, clfftDim, std::size_t*), clfftPlanHandle plan) {
  const auto [dimension, rank] = get(clfftGetPlanDim, plan);
  Sizes sizes(rank);
  REQUIRE_SUCCESS(getter(plan, dimension, sizes.data()));
  return sizes;
}

float scale_of(clfftPlanHandle plan, clfftDirection direction) {
  float scale = 0;
  REQUIRE_SUCCESS(clfftGetPlanScale(plan, direction, &scale));
  return scale;
}

bool exists(clfftPlanHandle plan) {
  std::size_t batch = 0;
  return clfftGetPlanBatchSize(plan, &batch) != CLFFT_INVALID_PLAN;
}

TEST_SUITE("plans") {
  TEST_CASE("the defaults") {
    const Session session;
    const clfftPlanHandle plan = session.default_plan({4, 8});
    CHECK(get(clfftGetPlanContext, plan) == session.context.get());
    CHECK(get(clfftGetPlanLength, plan) == Sizes{4, 8});
    CHECK(get(clfftGetPlanInStride, plan) == Sizes{1, 4});
    CHECK(get(clfftGetPlanOutStride, plan) == Sizes{1, 4});
    CHECK(get(clfftGetPlanDistance, plan) == std::pair{32UL, 32UL});
    CHECK(get(clfftGetPlanBatchSize, plan) == 1);
    CHECK(get(clfftGetPlanPrecision, plan) == CLFFT_SINGLE);
    CHECK(get(clfftGetResultLocation, plan) == CLFFT_INPLACE);
    CHECK(get(clfftGetPlanTransposeResult, plan) == CLFFT_NOTRANSPOSE);
    CHECK(get(clfftGetLayout, plan) ==
          std::pair{CLFFT_COMPLEX_INTERLEAVED, CLFFT_COMPLEX_INTERLEAVED});
    CHECK(scale_of(plan, CLFFT_FORWARD) == 1);
    CHECK(scale_of(plan, CLFFT_BACKWARD) == 1.0F / 32);

    // As in clFFT, new lengths leave the rest as it was.
    REQUIRE_SUCCESS(clfftSetPlanLength(plan, CLFFT_1D, Sizes{17}.data()));
    CHECK(get(clfftGetPlanLength, plan) == Sizes{17});
    CHECK(get(clfftGetPlanDistance, plan) == std::pair{32UL, 32UL});
    CHECK(scale_of(plan, CLFFT_BACKWARD) == 1.0F / 32);
    REQUIRE_SUCCESS(clfftSetPlanDim(plan, CLFFT_3D));
    CHECK(get(clfftGetPlanInStride, plan) == Sizes{1, 4, 0});
  }

  TEST_CASE("a copy has the settings, in another context, and a life of its own") {
    const Session first;
    Session second;
    const Trial trial{{12}, 3, {CLFFT_REAL, {2, 30}}, {CLFFT_HERMITIAN_INTERLEAVED, {1, 8}}};
    clfftPlanHandle original = plan_of(first, trial);
    REQUIRE_SUCCESS(clfftSetPlanScale(original, CLFFT_FORWARD, 3));
    clfftPlanHandle copy = 0;
    REQUIRE_SUCCESS(clfftCopyPlan(&copy, second.context, original));
    CHECK(second.bake(original) == CLFFT_INVALID_CONTEXT);
    REQUIRE_SUCCESS(clfftDestroyPlan(&original));
    CHECK(original == 0);
    check_run(second, copy, trial, 3);
  }

  TEST_CASE("a setter undoes the baking") {
    Session session;
    const Side side{CLFFT_COMPLEX_INTERLEAVED, {1, 16}};
    Trial trial{{16}, 1, side, side};
    const clfftPlanHandle plan = plan_of(session, trial);
    std::size_t bytes = 1;
    CHECK(clfftGetTmpBufSize(plan, &bytes) == CLFFT_INVALID_OPERATION);
    REQUIRE_SUCCESS(clfftBakePlan(plan, 0, nullptr, nullptr, nullptr));
    CHECK(get(clfftGetTmpBufSize, plan) == 0);
    for (const std::size_t batch : {1, 5, 5, 2}) {
      REQUIRE_SUCCESS(clfftSetPlanBatchSize(plan, trial.batch = batch));
      CHECK(clfftGetTmpBufSize(plan, &bytes) == CLFFT_INVALID_OPERATION);
      check_run(session, plan, trial);
    }
  }

  TEST_CASE("only the last teardown destroys plans, and their handles are not used again") {
    clfftPlanHandle plan = 0;
    {
      const Session outer;
      plan = Session().default_plan({8});
      CHECK(exists(plan));
    }
    const Session later;
    CHECK(later.default_plan({8}) != plan);
    CHECK_FALSE(exists(plan));
    CHECK(clfftDestroyPlan(&plan) == CLFFT_INVALID_PLAN);
  }

  TEST_CASE("plans hold their context and none of its queues, and let go when destroyed") {
    Session session;
    const auto references = [&] {
      return session.context.get_info<cl_uint>(CL_CONTEXT_REFERENCE_COUNT);
    };
    const cl_uint at_first = references();
    Sizes plans{session.default_plan({16}), session.default_plan({16})};
    CHECK(references() > at_first);
    for (const clfftPlanHandle plan : plans) REQUIRE_SUCCESS(session.bake(plan));
    CHECK(session.queue.get_info<cl_uint>(CL_QUEUE_REFERENCE_COUNT) == 1);
    for (clfftPlanHandle& plan : plans) REQUIRE_SUCCESS(clfftDestroyPlan(&plan));
    CHECK(references() == at_first);
  }

  TEST_CASE("setters and getters refuse what clFFT refuses") {
    const Session session;
    clfftPlanHandle plan = session.default_plan({4, 8});
    Sizes sizes{0, 2, 2, 2};
    CHECK(clfftCreateDefaultPlan(&plan, session.context, CLFFT_1D, sizes.data()) ==
          CLFFT_INVALID_ARG_VALUE);
    CHECK(clfftCreateDefaultPlan(&plan, session.context, ENDDIMENSION, sizes.data()) ==
          CLFFT_NOTIMPLEMENTED);
    CHECK(clfftCreateDefaultPlan(&plan, nullptr, CLFFT_1D, &sizes[1]) == CLFFT_INVALID_CONTEXT);
    CHECK(clfftGetPlanLength(plan, CLFFT_3D, sizes.data()) == CLFFT_INVALID_ARG_INDEX);
    CHECK(clfftSetPlanInStride(plan, CLFFT_2D, nullptr) == CLFFT_INVALID_HOST_PTR);
    CHECK(clfftGetPlanBatchSize(plan, nullptr) == CLFFT_INVALID_HOST_PTR);
    CHECK(clfftSetPlanPrecision(plan, ENDPRECISION) == CLFFT_INVALID_ARG_VALUE);
    CHECK(clfftSetResultLocation(plan, ENDPLACE) == CLFFT_INVALID_ARG_VALUE);
    CHECK(clfftSetLayout(plan, CLFFT_REAL, CLFFT_COMPLEX_PLANAR) == CLFFT_NOTIMPLEMENTED);
    CHECK(clfftSetLayout(plan, CLFFT_REAL, ENDLAYOUT) == CLFFT_INVALID_ARG_VALUE);
  }

  TEST_CASE("baking refuses settings that describe no transform") {
    Session session;
    const auto status_after = [&](auto setter, auto... arguments) {
      const clfftPlanHandle plan = session.default_plan({4, 8, 2});
      REQUIRE_SUCCESS(setter(plan, arguments...));
      return session.bake(plan);
    };
    CHECK(status_after(clfftSetPlanBatchSize, 0) == CLFFT_INVALID_ARG_VALUE);
    CHECK(status_after(clfftSetPlanBatchSize, std::size_t{1} << 60) == CLFFT_INVALID_ARG_VALUE);
    CHECK(status_after(clfftSetPlanInStride, CLFFT_1D, Sizes{1}.data()) == CLFFT_INVALID_PLAN);
    CHECK(status_after(clfftSetPlanInStride, CLFFT_3D, Sizes{1, 5, 40}.data()) ==
          CLFFT_INVALID_PLAN);
    CHECK(status_after(clfftSetLayout, CLFFT_REAL, CLFFT_HERMITIAN_PLANAR) ==
          CLFFT_INVALID_ARG_VALUE);
    CHECK(status_after(clfftSetPlanTransposeResult, CLFFT_TRANSPOSED) ==
          CLFFT_TRANSPOSED_NOTIMPLEMENTED);
  }

  TEST_CASE("the debug flag writes the kernels to the working directory") {
    const clfftSetupData data{2, 12, 2, CLFFT_DUMP_PROGRAMS};
    Session session;
    REQUIRE_SUCCESS(clfftSetup(&data));
    REQUIRE_SUCCESS(session.bake(session.default_plan({16})));
    REQUIRE_SUCCESS(clfftTeardown());
    const std::filesystem::path dump = "clfft.kernel.papilio1.cl";
    CHECK(std::filesystem::file_size(dump) > 0);
    std::filesystem::remove(dump);
  }
}

}  // namespace
}  // namespace papilio::test
