#include <algorithm>

#include <fmt/format.h>

#include "bench/families.hpp"
#include "compare/opencl_peer.hpp"
#include "compare/peers.hpp"

#define VKFFT_BACKEND 3  // OpenCL
#include <vkFFT.h>

namespace papilio::tools {
namespace {

void check(VkFFTResult status) {
  if (status != VKFFT_SUCCESS) throw Error(fmt::format("VkFFT error {}", static_cast<int>(status)));
}

class VkfftPlan final : public PeerPlan {
 public:
  VkfftPlan(const Testbed& testbed, const Case& work, cl_mem in, cl_mem out)
      : device_(testbed.device().id),
        context_(testbed.context()),
        queue_(testbed.queue()),
        input_(in),
        output_(out),
        input_bytes_(work.input_bytes()),
        output_bytes_(work.output_bytes()),
        sign_(is_forward(work) ? -1 : 1) {
    VkFFTConfiguration settings{};
    const Shape lengths = innermost_first(work.strided ? whole_shape(work) : work.shape);
    settings.FFTdim = lengths.size();
    std::ranges::copy(lengths, settings.size);
    settings.numberBatches = work.strided ? 1 : work.batch;
    settings.omitDimension[0] = work.strided;
    settings.doublePrecision = work.scalar == Scalar::f64;
    settings.makeForwardPlanOnly = is_forward(work);
    settings.makeInversePlanOnly = !is_forward(work);
    settings.device = &device_;
    settings.context = &context_;
    settings.performR2C = work.operation->family == Family::rfft;
    settings.performDCT = work.operation->type;
    settings.isInputFormatted = !work.in_place;
    settings.inputBufferStride[0] = lengths[0];  // Real rows would be padded by default.
    settings.inputBuffer = &input_;
    settings.inputBufferSize = &input_bytes_;
    settings.buffer = &output_;
    settings.bufferSize = &output_bytes_;
    if (work.reads_half_spectrum()) {  // To VkFFT the real array is the input in both directions.
      settings.inverseReturnToInputBuffer = 1;
      std::swap(settings.inputBuffer, settings.buffer);
      std::swap(settings.inputBufferSize, settings.bufferSize);
    }
    check(initializeVkFFT(&application_, settings));
  }
  ~VkfftPlan() override { deleteVkFFT(&application_); }

  void enqueue() override {
    VkFFTLaunchParams launch{};
    launch.commandQueue = &queue_;
    check(VkFFTAppend(&application_, sign_, &launch));
  }

 private:
  // VkFFT keeps pointers to all of these.
  cl_device_id device_;
  cl_context context_;
  cl_command_queue queue_;
  cl_mem input_;
  cl_mem output_;
  std::uint64_t input_bytes_;
  std::uint64_t output_bytes_;

  int sign_;
  VkFFTApplication application_{};
};

class Vkfft final : public OpenclPeer {
 public:
  using OpenclPeer::OpenclPeer;

  std::unique_ptr<PeerPlan> plan(const Case& transform, Handle in, Handle out) override {
    return std::make_unique<VkfftPlan>(testbed(), transform, static_cast<cl_mem>(in),
                                       static_cast<cl_mem>(out));
  }
};

}  // namespace

Library vkfft_library() {
  return {"vkfft", Role::opencl_fft_peer, "#1c7ed6",
          rows_of<Family::fft, Family::rfft, Family::dct, Family::convolution>, start_peer<Vkfft>};
}

}  // namespace papilio::tools
