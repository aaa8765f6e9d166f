#include "runtime/launch.hpp"

#include <utility>

#include "runtime/hooks.hpp"

namespace papilio::detail {
namespace {

enum Argument : std::size_t { parameters_argument, table_argument, first_array_argument };

void set_array(compute::kernel& kernel, std::size_t number, Address address) {
  kernel.set_arg(first_array_argument + 2 * number, address.memory);
  kernel.set_arg(first_array_argument + 2 * number + 1, address.first_byte);
}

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
    for (std::size_t i = 0; i < arrays_.size(); ++i) set_array(kernel_, i, {});
  });
}

void Launch::enqueue(Chain& chain, const Addresses& addresses,
                     std::span<const std::byte> parameters) const {
  const std::scoped_lock lock(arguments_mutex_);
  attempt("set a kernel's arguments", [&] {
    if (!parameters.empty())
      kernel_.set_arg(parameters_argument, parameters.size(), parameters.data());
    for (std::size_t i = 0; i < arrays_.size(); ++i) {
      const std::optional<Binding>& array = arrays_[i];
      if (!array) continue;
      const Address whole = addresses[array->memory];
      set_array(kernel_, i, {whole.memory, whole.first_byte + array->first_byte});
    }
    for (std::size_t i = 0; takes_hook_arguments_ && i < addresses.hook_arguments.size(); ++i) {
      set_argument(kernel_, first_array_argument + 2 * arrays_.size() + i,
                   addresses.hook_arguments[i]);
    }
  });
  chain.enqueue("launch a kernel", clEnqueueNDRangeKernel, kernel_.get(), cl_uint{1}, nullptr,
                &work_items_, &group_size_);
}

}  // namespace papilio::detail
