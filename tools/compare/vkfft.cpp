#include <algorithm>

#include <fmt/format.h>

#include "compare/peers.hpp"

#define VKFFT_BACKEND 3  // OpenCL
#include <vkFFT.h>

namespace papilio::tools {
namespace {

void check(VkFFTResult status) {
  if (status != VKFFT_SUCCESS) throw Error(fmt::format("VkFFT error {}", static_cast<int>(status)));
}

class VkfftJob final : public Job {
 public:
  using Job::Job;
  ~VkfftJob() override {
    if (planned_) deleteVkFFT(&application_);
  }

  void plan() override {
    VkFFTConfiguration settings{};
    const Shape lengths = innermost_first(work());
    settings.FFTdim = lengths.size();
    std::ranges::copy(lengths, settings.size);
    settings.numberBatches = work().batch;
    settings.doublePrecision = work().scalar == Scalar::f64;
    settings.makeForwardPlanOnly = is_forward(work());
    settings.makeInversePlanOnly = !is_forward(work());
    settings.device = &device_;
    settings.context = &context_;
    settings.buffer = &output_;
    settings.bufferSize = &bytes_;
    settings.isInputFormatted = 1;  // Out of place.
    settings.inputBuffer = &input_;
    settings.inputBufferSize = &bytes_;
    check(initializeVkFFT(&application_, settings));
    planned_ = true;
  }

  void enqueue() override {
    VkFFTLaunchParams launch{};
    launch.commandQueue = &queue_;
    check(VkFFTAppend(&application_, is_forward(work()) ? -1 : 1, &launch));
  }

 private:
  // VkFFT keeps pointers to all of these.
  cl_device_id device_ = testbed().device().id;
  cl_context context_ = testbed().context();
  cl_command_queue queue_ = testbed().queue();
  cl_mem input_ = testbed().input();
  cl_mem output_ = testbed().output();
  std::uint64_t bytes_ = work().input_bytes();

  VkFFTApplication application_{};
  bool planned_ = false;
};

}  // namespace

Library vkfft_library() {
  return {"vkfft", Role::opencl_fft_peer, "#1c7ed6", dft_rows, make_job<VkfftJob>};
}

}  // namespace papilio::tools
