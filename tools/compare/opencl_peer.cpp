#include "compare/opencl_peer.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>
#include <boost/compute/kernel.hpp>
#include <boost/compute/program.hpp>

namespace papilio::tools {
namespace {

namespace compute = boost::compute;

constexpr const char* step_source =
#include "step.cl.inc"
    ;

compute::buffer buffer_of(Handle handle) { return compute::buffer(static_cast<cl_mem>(handle)); }

}  // namespace

class OpenclPeer::StepKernel {
 public:
  StepKernel(const Testbed& testbed, Scalar scalar)
      : queue_(testbed.queue()),
        lanes_(testbed.device().kind == DeviceKind::cpu ? 1 : 32),
        group_size_(std::min<std::size_t>(8 * lanes_, testbed.device().limits.max_group_size)) {
    const auto options = fmt::format("-Dreal={0} -Dreal2={0}2 -DLANES={1} -DFUNCTION=",
                                     scalar == Scalar::f64 ? "double" : "float", lanes_);
    kernel_ = {compute::program::build_with_source(step_source, queue_.get_context(), options),
               "step_kernel"};
  }

  void enqueue(const Step& step) {
    kernel_.set_args(cl_int{step.kind == Step::Kind::multiply}, buffer_of(step.from),
                     step.from_stride, buffer_of(step.to), step.to_stride, buffer_of(step.runs),
                     step.runs_per_row, step.rows);
    const std::size_t groups = (step.run_count() * lanes_ + group_size_ - 1) / group_size_;
    queue_.enqueue_1d_range_kernel(kernel_, 0, groups * group_size_, group_size_);
  }

 private:
  compute::command_queue queue_;
  std::size_t lanes_;
  std::size_t group_size_;
  compute::kernel kernel_;
};

OpenclPeer::OpenclPeer(const Task& task) : testbed_(task.testbed), scalar_(task.work.scalar) {}
OpenclPeer::~OpenclPeer() = default;

void OpenclPeer::enqueue(const Step& step) {
  if (!step_kernel_) step_kernel_ = std::make_unique<StepKernel>(testbed_, scalar_);
  step_kernel_->enqueue(step);
}

Allocation OpenclPeer::zeros(std::size_t bytes) {
  constexpr cl_uint zero = 0;
  compute::command_queue queue(testbed_.queue());
  compute::buffer buffer(queue.get_context(), bytes);
  queue.enqueue_fill_buffer(buffer, &zero, sizeof zero, 0, bytes);
  return DeviceMemory(std::exchange(buffer.get(), nullptr), clReleaseMemObject);
}

}  // namespace papilio::tools
