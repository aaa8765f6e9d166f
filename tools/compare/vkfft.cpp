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
    const Shape lengths = innermost_first(work().shape);
    settings.FFTdim = lengths.size();
    std::ranges::copy(lengths, settings.size);
    settings.numberBatches = work().batch;
    settings.doublePrecision = work().scalar == Scalar::f64;
    settings.makeForwardPlanOnly = is_forward(work());
    settings.makeInversePlanOnly = !is_forward(work());
    settings.device = &device_;
    settings.context = &context_;
    settings.performR2C = work().operation->family == Family::rfft;
    settings.performDCT = work().operation->type;
    settings.isInputFormatted = 1;               // Out of place.
    settings.inputBufferStride[0] = lengths[0];  // Real rows would be padded by default.
    settings.inputBuffer = &input_;
    settings.inputBufferSize = &input_bytes_;
    settings.buffer = &output_;
    settings.bufferSize = &output_bytes_;
    if (work().reads_half_spectrum()) {  // To VkFFT the real array is the input in both directions.
      settings.inverseReturnToInputBuffer = 1;
      std::swap(settings.inputBuffer, settings.buffer);
      std::swap(settings.inputBufferSize, settings.bufferSize);
    }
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
  std::uint64_t input_bytes_ = work().input_bytes();
  std::uint64_t output_bytes_ = work().output_bytes();

  VkFFTApplication application_{};
  bool planned_ = false;
};

}  // namespace

Library vkfft_library() {
  return {"vkfft", Role::opencl_fft_peer, "#1c7ed6",
          rows_of<Family::fft, Family::rfft, Family::dct>, make_job<VkfftJob>};
}

}  // namespace papilio::tools
