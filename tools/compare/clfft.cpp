#include <fmt/format.h>

#include "compare/peers.hpp"

#include <clFFT.h>

namespace papilio::tools {
namespace {

void check(clfftStatus status) {
  if (status == CLFFT_NOTIMPLEMENTED) throw Unsupported("clFFT does not implement this size");
  if (status != CLFFT_SUCCESS) throw Error(fmt::format("clFFT error {}", static_cast<int>(status)));
}

class ClfftJob final : public Job {
 public:
  explicit ClfftJob(const Task& task) : Job(task) {
    clfftSetupData setup;
    check(clfftInitSetupData(&setup));
    check(clfftSetup(&setup));
  }
  /// Frees the plan, and the kernels that would make the next one warm.
  ~ClfftJob() override {
    if (plan_ != 0) clfftDestroyPlan(&plan_);
    clfftTeardown();
  }

  void plan() override {
    const Shape lengths = innermost_first(work().shape);
    const auto rank = static_cast<clfftDim>(lengths.size());
    check(clfftCreateDefaultPlan(&plan_, testbed().context(), rank, lengths.data()));
    check(clfftSetPlanPrecision(plan_, work().scalar == Scalar::f64 ? CLFFT_DOUBLE : CLFFT_SINGLE));
    check(clfftSetResultLocation(plan_, CLFFT_OUTOFPLACE));
    if (work().operation->family == Family::rfft) describe_real_layout(rank);
    check(clfftSetPlanBatchSize(plan_, work().batch));
    check(clfftSetPlanScale(plan_, CLFFT_BACKWARD, 1));
    check(clfftBakePlan(plan_, 1, &queue_, nullptr, nullptr));
  }

  void enqueue() override {
    cl_mem input = testbed().input();
    cl_mem output = testbed().output();
    check(clfftEnqueueTransform(plan_, is_forward(work()) ? CLFFT_FORWARD : CLFFT_BACKWARD, 1,
                                &queue_, 0, nullptr, nullptr, &input, &output, nullptr));
  }

 private:
  void describe_real_layout(clfftDim rank) {
    const auto layout = [](const Row& row) {
      return row.type.complex ? CLFFT_HERMITIAN_INTERLEAVED : CLFFT_REAL;
    };
    const Row input = work().input();
    const Row output = work().output();
    check(clfftSetLayout(plan_, layout(input), layout(output)));
    check(clfftSetPlanInStride(plan_, rank, innermost_first(strides_of(input.shape)).data()));
    check(clfftSetPlanOutStride(plan_, rank, innermost_first(strides_of(output.shape)).data()));
    check(clfftSetPlanDistance(plan_, input.length(), output.length()));
  }

  cl_command_queue queue_ = testbed().queue();
  clfftPlanHandle plan_ = 0;
};

}  // namespace

Library clfft_library() {
  return {"clfft", Role::opencl_fft_peer, "#9c6ade", rows_of<Family::fft, Family::rfft>,
          make_job<ClfftJob>};
}

}  // namespace papilio::tools
