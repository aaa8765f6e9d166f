#include "plan.hpp"

#include <algorithm>

#include "library.hpp"

namespace papilio::clfft {

Plan::Plan(cl_context context, Settings settings)
    : context_(context), settings_(std::move(settings)) {
  require(context != nullptr, CLFFT_INVALID_CONTEXT);
}

Settings Plan::settings() const {
  const std::scoped_lock lock(mutex_);
  return settings_;
}

std::shared_ptr<Baked> Plan::bake(cl_device_id device) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = std::ranges::find(baked_, device, &Baked::device); found != baked_.end())
    return *found;

  const auto before = std::ranges::find(outdated_, device, &Baked::device);
  if (before != outdated_.end() && (*before)->settings() == settings_) {
    baked_.push_back(*before);
  } else {
    baked_.push_back(
        std::make_shared<Baked>(library().engine(context_, device), callback_programs_, settings_));
    library().dump_if_asked(*baked_.back());
  }
  if (before != outdated_.end()) outdated_.erase(before);
  return baked_.back();
}

std::size_t Plan::temporary_bytes() const {
  const std::scoped_lock lock(mutex_);
  require(!baked_.empty(), CLFFT_INVALID_OPERATION);
  return std::ranges::max(baked_, {}, &Baked::temporary_bytes)->temporary_bytes();
}

}  // namespace papilio::clfft
