#include <fmt/format.h>

#include "compare/opencl_peer.hpp"
#include "compare/peers.hpp"

#include <clFFT.h>

namespace papilio::tools {
namespace {

void check(clfftStatus status) {
  if (status == CLFFT_NOTIMPLEMENTED) throw Unsupported("clFFT does not implement this size");
  if (status != CLFFT_SUCCESS) throw Error(fmt::format("clFFT error {}", static_cast<int>(status)));
}

class ClfftPlan final : public PeerPlan {
 public:
  ClfftPlan(const Testbed& testbed, const Case& work, cl_mem in, cl_mem out)
      : queue_(testbed.queue()),
        input_(in),
        output_(out),
        direction_(is_forward(work) ? CLFFT_FORWARD : CLFFT_BACKWARD) {
    const Shape lengths = innermost_first(work.shape);
    const auto rank = static_cast<clfftDim>(lengths.size());
    check(clfftCreateDefaultPlan(&plan_, testbed.context(), rank, lengths.data()));
    check(clfftSetPlanPrecision(plan_, work.scalar == Scalar::f64 ? CLFFT_DOUBLE : CLFFT_SINGLE));
    check(clfftSetResultLocation(plan_, work.in_place ? CLFFT_INPLACE : CLFFT_OUTOFPLACE));
    describe_layout(work, rank);
    check(clfftSetPlanBatchSize(plan_, work.batch));
    check(clfftSetPlanScale(plan_, CLFFT_BACKWARD, 1));
    check(clfftBakePlan(plan_, 1, &queue_, nullptr, nullptr));
  }
  ~ClfftPlan() override { clfftDestroyPlan(&plan_); }

  void enqueue() override {
    check(clfftEnqueueTransform(plan_, direction_, 1, &queue_, 0, nullptr, nullptr, &input_,
                                &output_, nullptr));
  }

 private:
  void describe_layout(const Case& work, clfftDim rank) const {
    const auto layout = [&](const Row& row) {
      if (work.operation->family == Family::fft) return CLFFT_COMPLEX_INTERLEAVED;
      return row.type.complex ? CLFFT_HERMITIAN_INTERLEAVED : CLFFT_REAL;
    };
    const Row input = work.input();
    const Row output = work.output();
    check(clfftSetLayout(plan_, layout(input), layout(output)));
    check(clfftSetPlanInStride(plan_, rank, innermost_first(work.strides(input)).data()));
    check(clfftSetPlanOutStride(plan_, rank, innermost_first(work.strides(output)).data()));
    check(clfftSetPlanDistance(plan_, work.distance(input), work.distance(output)));
  }

  cl_command_queue queue_;
  cl_mem input_;
  cl_mem output_;
  clfftDirection direction_;
  clfftPlanHandle plan_ = 0;
};

class Clfft final : public OpenclPeer {
 public:
  explicit Clfft(const Task& task) : OpenclPeer(task) {
    clfftSetupData setup;
    check(clfftInitSetupData(&setup));
    check(clfftSetup(&setup));
  }
  /// Frees any plan that failed, and the kernels that would make the next one warm.
  ~Clfft() override { clfftTeardown(); }

  std::unique_ptr<PeerPlan> plan(const Case& transform, Handle in, Handle out) override {
    return std::make_unique<ClfftPlan>(testbed(), transform, static_cast<cl_mem>(in),
                                       static_cast<cl_mem>(out));
  }
};

}  // namespace

Library clfft_library() {
  return {"clfft", Role::opencl_fft_peer, "#9c6ade",
          rows_of<Family::fft, Family::rfft, Family::convolution>, start_peer<Clfft>};
}

}  // namespace papilio::tools
