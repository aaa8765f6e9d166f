#include <algorithm>
#include <vector>

#include <cuda_runtime_api.h>
#include <cufftXt.h>
#include <fmt/format.h>

#include "compare/peer.hpp"
#include "compare/peers.hpp"

namespace papilio::tools {
namespace {

void check(cudaError_t status) {
  if (status != cudaSuccess) throw Error(fmt::format("CUDA: {}", cudaGetErrorString(status)));
}

void check(cufftResult status) {
  if (status != CUFFT_SUCCESS) throw Error(fmt::format("cuFFT error {}", static_cast<int>(status)));
}

/// CUDA numbers the cards in its own way, so the OpenCL device is found by name.
void select_card(const std::string& name) {
  int count = 0;
  check(cudaGetDeviceCount(&count));
  for (int card = 0; card < count; ++card) {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, card));
    if (name == properties.name) return check(cudaSetDevice(card));
  }
  throw Unsupported(fmt::format("CUDA lists no device named {}", name));
}

std::shared_ptr<std::byte> allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes));
  return {static_cast<std::byte*>(memory), cudaFree};
}

cudaDataType cuda_type(ElementType type) {
  if (type.scalar == Scalar::f64) return type.complex ? CUDA_C_64F : CUDA_R_64F;
  return type.complex ? CUDA_C_32F : CUDA_R_32F;
}

class CufftPlan final : public PeerPlan {
 public:
  CufftPlan(const Case& work, Handle in, Handle out)
      : input_(in), output_(out), direction_(is_forward(work) ? CUFFT_FORWARD : CUFFT_INVERSE) {
    std::vector<long long> lengths(work.shape.begin(), work.shape.end());
    // Without these, it takes rows to be dense and ignores the stride and the distance.
    long long* const stored = work.strided ? lengths.data() : nullptr;
    const auto stride = static_cast<long long>(work.strides(work.input()).back());
    std::size_t scratch_bytes = 0;
    check(cufftCreate(&plan_));
    const cufftResult status = cufftXtMakePlanMany(
        plan_, static_cast<int>(lengths.size()), lengths.data(), stored, stride, 1,
        cuda_type(work.input().type), stored, stride, 1, cuda_type(work.output().type),
        static_cast<long long>(work.batch), &scratch_bytes, cuda_type({work.scalar, true}));
    if (status != CUFFT_SUCCESS) cufftDestroy(plan_);
    check(status);
  }
  ~CufftPlan() override { cufftDestroy(plan_); }

  void enqueue() override { check(cufftXtExec(plan_, input_, output_, direction_)); }

 private:
  Handle input_;
  Handle output_;
  int direction_;
  cufftHandle plan_ = 0;
};

class Cufft final : public Peer, Workspace {
 public:
  explicit Cufft(const Task& task) : testbed_(task.testbed), work_(task.work) {
    select_card(testbed_.device().name);
    input_ = allocate(work_.input_bytes());
    output_ = allocate(work_.output_bytes());
    fill_input();
  }

  std::unique_ptr<PeerPlan> plan(const Case& transform, Handle in, Handle out) override {
    return std::make_unique<CufftPlan>(transform, in, out);
  }

  void enqueue(const Step& step) override {
    std::ignore = cudaGetLastError();  // An earlier case may have run out of memory.
    launch_with_cuda(step, work_.scalar == Scalar::f64);
    check(cudaGetLastError());
  }

  Workspace& workspace() override { return *this; }
  Handle input() const override { return input_.get(); }
  Handle output() const override { return output_.get(); }

  Allocation zeros(std::size_t bytes) override {
    Allocation array = allocate(bytes);
    check(cudaMemset(array.get(), 0, bytes));
    return array;
  }

  Allocation upload(std::span<const std::byte> bytes) override {
    Allocation array = allocate(bytes.size());
    check(cudaMemcpy(array.get(), bytes.data(), bytes.size(), cudaMemcpyHostToDevice));
    return array;
  }

 private:
  /// CUDA cannot see OpenCL's buffers, so the input goes through the host, a piece at a time.
  void fill_input() override {
    const Bytes staging(std::size_t{16} << 20);
    for (std::size_t done = 0; done < work_.input_bytes(); done += staging.as().size()) {
      const auto piece =
          staging.as().first(std::min(staging.as().size(), work_.input_bytes() - done));
      testbed_.read_input(done, piece);
      check(cudaMemcpy(input_.get() + done, piece.data(), piece.size(), cudaMemcpyHostToDevice));
    }
  }

  void finish() override { check(cudaDeviceSynchronize()); }
  void poison_output() override { check(cudaMemset(output_.get(), poison, work_.output_bytes())); }
  void enqueue_copy() override {
    check(cudaMemcpy(output_.get(), input_.get(), work_.input_bytes(), cudaMemcpyDeviceToDevice));
  }

  void read_output(std::size_t offset, std::span<std::byte> bytes) override {
    check(cudaMemcpy(bytes.data(), output_.get() + offset, bytes.size(), cudaMemcpyDeviceToHost));
  }

  Testbed& testbed_;
  const Case& work_;
  std::shared_ptr<std::byte> input_;
  std::shared_ptr<std::byte> output_;
};

std::size_t rows_on_nvidia(const Case& work, const Device& device) {
  return device.platform.starts_with("NVIDIA")
             ? rows_of<Family::fft, Family::rfft, Family::convolution>(work, device)
             : 0;
}

}  // namespace

Library cufft_library() {
  return {"cufft", Role::other_peer, "#5c940d", rows_on_nvidia, start_peer<Cufft>};
}

}  // namespace papilio::tools
