#include "library.hpp"

#include <fstream>

#include <fmt/format.h>
#include <boost/compute/command_queue.hpp>

namespace papilio::clfft {

void Library::set_up(bool dumps_programs) {
  const std::scoped_lock lock(plans_mutex_);
  ++set_ups_;
  if (dumps_programs) dumps_programs_ = true;
}

void Library::tear_down() {
  Plans left;  // Destroyed after the lock is released.
  const std::scoped_lock lock(plans_mutex_);
  if (set_ups_ > 0 && --set_ups_ > 0) return;
  left.swap(plans_);
  dumps_programs_ = false;
}

clfftPlanHandle Library::add(cl_context context, Settings settings) {
  auto plan = std::make_shared<Plan>(context, std::move(settings));
  const std::scoped_lock lock(plans_mutex_);
  plans_.emplace(++last_handle_, std::move(plan));
  return last_handle_;
}

std::shared_ptr<Plan> Library::find(clfftPlanHandle handle) {
  const std::scoped_lock lock(plans_mutex_);
  const auto found = plans_.find(handle);
  require(found != plans_.end(), CLFFT_INVALID_PLAN);
  return found->second;
}

void Library::destroy(clfftPlanHandle handle) {
  Plans::node_type plan;  // Destroyed after the lock is released.
  const std::scoped_lock lock(plans_mutex_);
  plan = plans_.extract(handle);
  require(!plan.empty(), CLFFT_INVALID_PLAN);
}

std::shared_ptr<const Engine> Library::engine(const compute::context& context,
                                              cl_device_id device) {
  const std::scoped_lock lock(engines_mutex_);
  std::erase_if(engines_, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const Engine>& entry = engines_[{context.get(), device}];
  std::shared_ptr<const Engine> shared = entry.lock();
  if (!shared) {
    // With a queue of its own, it keeps none of the program's alive.
    const compute::command_queue queue(context, compute::device(device));
    entry = shared = std::make_shared<Engine>(queue.get());
  }
  return shared;
}

void Library::dump_if_asked(const Baked& baked) {
  if (!dumps_programs_) return;
  const std::string name = fmt::format("clfft.kernel.papilio{}.cl", ++dumps_);
  if (!(std::ofstream(name) << baked.source() << std::flush)) {
    throw DeviceError(fmt::format("cannot write {}", name), CLFFT_FILE_CREATE_FAILURE);
  }
}

Library& library() {
  // Never destroyed: programs call in from their own static destructors, and by then the driver may
  // be past releasing anything.
  static auto* const instance = new Library;
  return *instance;
}

}  // namespace papilio::clfft
