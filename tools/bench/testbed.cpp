#include "bench/testbed.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>
#include <boost/compute/kernel.hpp>
#include <boost/compute/program.hpp>
#include <papilio/error.hpp>

#include "runtime/chain.hpp"

namespace papilio::tools {
namespace {

namespace compute = boost::compute;

constexpr const char* source =
#include "testbed.cl.inc"
    ;

constexpr std::size_t copied_at_once = sizeof(cl_uint4);

std::size_t divide_up(std::size_t count, std::size_t size) { return (count + size - 1) / size; }

const char* macro_of(Scalar scalar) {
  if (scalar == Scalar::f16) return "F16";
  if (scalar == Scalar::bf16) return "BF16";
  return scalar == Scalar::f64 ? "F64" : "F32";
}

}  // namespace

struct Testbed::State {
  struct Kernels {
    compute::kernel copy;
    compute::kernel fill_random;
    compute::kernel make_hermitian;
  };

  explicit State(const Device& device)
      : context(compute::device(device.id)),
        queue(context, context.get_device()),
        chunk(device.kind == DeviceKind::cpu ? 16384 : 1),
        group_size(chunk > 1 ? 1 : std::min<std::size_t>(256, device.limits.max_group_size)) {}

  Kernels& kernels() {
    if (!built.contains(loaded.scalar)) {
      const auto program = compute::program::build_with_source(
          source, context, fmt::format("-D{} -DCHUNK={}", macro_of(loaded.scalar), chunk));
      built[loaded.scalar] = {
          {program, "copy"}, {program, "fill_random"}, {program, "make_hermitian"}};
    }
    return built[loaded.scalar];
  }

  template <typename... Arguments>
  void launch(compute::kernel& kernel, std::size_t count, const Arguments&... arguments) {
    kernel.set_args(arguments..., cl_ulong{count});
    const std::size_t groups = divide_up(count, chunk * group_size);
    queue.enqueue_1d_range_kernel(kernel, 0, groups * group_size, group_size);
  }

  void fill_random(const compute::buffer& buffer, cl_ulong seed) {
    launch(kernels().fill_random, loaded.input_bytes() / loaded.input().type.scalar_bytes(), buffer,
           seed);
  }

  compute::context context;
  compute::command_queue queue;
  std::size_t chunk;
  std::size_t group_size;
  std::map<Scalar, Kernels> built;
  Case loaded;
  std::size_t capacity = 0;
  compute::buffer input;
  compute::buffer output;
};

Testbed::Testbed(Device device, bool tuned)
    : device_(std::move(device)), state_(std::make_unique<State>(device_)), tuned_(tuned) {}

Testbed::~Testbed() = default;

Engine Testbed::new_engine() const {
  return Engine(queue(), tuned_ ? Cache{} : Cache{.winners = ""});
}

cl_context Testbed::context() const { return state_->context.get(); }
cl_command_queue Testbed::queue() const { return state_->queue.get(); }
cl_mem Testbed::input() const { return state_->input.get(); }
cl_mem Testbed::output() const { return state_->output.get(); }

void Testbed::load(const Case& work) {
  if (work.scalar == Scalar::f64 && !device_.limits.fp64) {
    throw Unsupported(fmt::format("{} has no f64 arithmetic; use f32", device_.name));
  }
  const std::size_t bytes = std::max(work.input_bytes(), work.output_bytes());
  if (bytes > device_.limits.max_allocation_bytes) {
    throw Unsupported(fmt::format("an array of {} bytes is over the device's limit of {}", bytes,
                                  device_.limits.max_allocation_bytes));
  }
  if (bytes > state_->capacity) {
    const std::size_t capacity = divide_up(bytes, copied_at_once) * copied_at_once;
    state_->input = compute::buffer(state_->context, capacity);
    state_->output = compute::buffer(state_->context, capacity);
    state_->capacity = capacity;
  }
  state_->loaded = work;
  fill_input();
}

void Testbed::fill_input() {
  const Case& work = state_->loaded;
  state_->fill_random(state_->input, 0);
  if (work.reads_half_spectrum()) {
    const cl_ulong length = work.shape.back();
    const cl_ulong lines_per_row = work.length() / length;
    state_->launch(state_->kernels().make_hermitian, work.batch * lines_per_row, state_->input,
                   length, lines_per_row);
  }
  finish();
}

void Testbed::read_input(std::size_t offset, std::span<std::byte> bytes) {
  state_->queue.enqueue_read_buffer(state_->input, offset, bytes.size(), bytes.data());
}

void Testbed::enqueue_copy() {
  const std::size_t count = divide_up(state_->loaded.input_bytes(), copied_at_once);
  state_->launch(state_->kernels().copy, count, state_->input, state_->output);
}

DeviceMemory Testbed::upload(std::span<const std::byte> bytes) {
  compute::buffer buffer(state_->context, bytes.size());
  state_->queue.enqueue_write_buffer(buffer, 0, bytes.size(), bytes.data());
  return {std::exchange(buffer.get(), nullptr), clReleaseMemObject};
}

DeviceMemory Testbed::other_input() {
  compute::buffer buffer(state_->context, state_->loaded.input_bytes());
  state_->fill_random(buffer, state_->loaded.input_bytes());
  return {std::exchange(buffer.get(), nullptr), clReleaseMemObject};
}

void Testbed::finish() {
  // Boost.Compute's finish() would only assert on a failed launch.
  const cl_int status = clFinish(queue());
  if (status != CL_SUCCESS) throw compute::opencl_error(status);
}

void Testbed::poison_output() {
  detail::Chain(state_->queue, {})
      .fill<poison>("poison the output", state_->output.get(), 0, state_->loaded.output_bytes());
}

void Testbed::read_output(std::size_t offset, std::span<std::byte> bytes) {
  state_->queue.enqueue_read_buffer(state_->output, offset, bytes.size(), bytes.data());
}

}  // namespace papilio::tools
