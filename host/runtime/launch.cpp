#include "runtime/launch.hpp"

#include <utility>

namespace papilio::detail {
namespace {

enum Argument : std::size_t {
  source_argument,
  source_offset_argument,
  target_argument,
  target_offset_argument,
  table_argument,
  weights_argument,
  parameters_argument,
  source_imaginary_argument,
  source_imaginary_offset_argument,
  target_imaginary_argument,
  target_imaginary_offset_argument,
};

/// A plane takes two arguments in a row: its buffer and its offset.
void set_plane(compute::kernel& kernel, Argument first, Address::Plane plane) {
  kernel.set_arg(first, plane.memory);
  kernel.set_arg(first + 1, plane.scalar_offset);
}

}  // namespace

Launch::Launch(const Kernel& kernel, std::shared_ptr<const Program> program, compute::buffer table)
    : program_(std::move(program)),
      table_(std::move(table)),
      reads_(kernel.reads),
      writes_(kernel.writes),
      group_size_(kernel.group_size),
      work_items_(kernel.group_size * kernel.groups) {
  attempt("create a kernel", [&] {
    kernel_ = compute::kernel(program_->get(), kernel.name);
    kernel_.set_arg(table_argument, table_.get());
    kernel_.set_arg(parameters_argument, kernel.parameters.size(), kernel.parameters.data());
    set_plane(kernel_, source_imaginary_argument, {});
    set_plane(kernel_, target_imaginary_argument, {});
  });
}

void Launch::enqueue(Chain& chain, Address source, Address target, cl_mem weights) const {
  const std::scoped_lock lock(arguments_mutex_);
  attempt("set a kernel's arguments", [&] {
    set_plane(kernel_, source_argument, source.data);
    set_plane(kernel_, target_argument, target.data);
    if (source.imaginary.memory) set_plane(kernel_, source_imaginary_argument, source.imaginary);
    if (target.imaginary.memory) set_plane(kernel_, target_imaginary_argument, target.imaginary);
    kernel_.set_arg(weights_argument, weights);
  });
  chain.enqueue("launch a kernel", clEnqueueNDRangeKernel, kernel_.get(), cl_uint{1}, nullptr,
                &work_items_, &group_size_);
}

}  // namespace papilio::detail
