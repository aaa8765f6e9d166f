#include "runtime/launch.hpp"

#include <utility>

#include "runtime/hooks.hpp"

namespace papilio::detail {
namespace {

enum Argument : std::size_t { parameters_argument, table_argument, first_array_argument };

}  // namespace

Launch::Launch(const Kernel& kernel, std::shared_ptr<const Program> program, compute::buffer table)
    : program_(std::move(program)),
      table_(std::move(table)),
      arrays_(kernel.arrays),
      takes_hook_arguments_(kernel.takes_hook_arguments),
      group_size_(kernel.group_size),
      work_items_(kernel.group_size * kernel.groups) {
  attempt("create a kernel", [&] {
    kernel_ = compute::kernel(program_->get(), kernel.name);
    kernel_.set_arg(parameters_argument, kernel.parameters.size(), kernel.parameters.data());
    kernel_.set_arg(table_argument, table_.get());
  });
}

void Launch::enqueue(Chain& chain, const Addresses& addresses,
                     std::span<const std::byte> parameters) const {
  const std::scoped_lock lock(arguments_mutex_);
  attempt("set a kernel's arguments", [&] {
    if (!parameters.empty())
      kernel_.set_arg(parameters_argument, parameters.size(), parameters.data());
    std::size_t next = first_array_argument;
    for (const Binding& array : arrays_) {
      const Address whole = addresses[array.memory];
      kernel_.set_arg(next++, whole.memory);
      kernel_.set_arg(next++, whole.first_byte + array.first_byte);
    }
    if (!takes_hook_arguments_) return;
    for (const HookArgument& argument : addresses.hook_arguments)
      set_argument(kernel_, next++, argument);
  });
  chain.enqueue("launch a kernel", clEnqueueNDRangeKernel, kernel_.get(), cl_uint{1}, nullptr,
                &work_items_, &group_size_);
}

}  // namespace papilio::detail
