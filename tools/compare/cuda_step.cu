#define FUNCTION static __device__
#include "compare/step_in_cpp.hpp"

namespace papilio::tools {
namespace {

constexpr int lanes = 32;
constexpr int block_size = 256;

template <typename Real>
__global__ void step_kernel(Step step) {
  StepInCpp<Real, lanes>::run(step, std::uint64_t{blockIdx.x} * block_size + threadIdx.x);
}

}  // namespace

void launch_with_cuda(const Step& step, bool f64) {
  const auto kernel = f64 ? step_kernel<double> : step_kernel<float>;
  kernel<<<(step.run_count() * lanes + block_size - 1) / block_size, block_size>>>(step);
}

}  // namespace papilio::tools
