#include <papilio/event.hpp>

#include <utility>

#include "runtime/driver.hpp"

namespace papilio {

Event::Event(const Event& other) noexcept : first_(other.first_), last_(other.last_) {
  for (cl_event event : {first_, last_}) {
    if (event != nullptr) clRetainEvent(event);
  }
}

Event::Event(Event&& other) noexcept
    : first_(std::exchange(other.first_, nullptr)), last_(std::exchange(other.last_, nullptr)) {}

Event& Event::operator=(Event other) noexcept {
  std::swap(first_, other.first_);
  std::swap(last_, other.last_);
  return *this;
}

Event::~Event() {
  for (cl_event event : {first_, last_}) {
    if (event != nullptr) clReleaseEvent(event);
  }
}

void Event::wait() const {
  if (last_ != nullptr) detail::check("finish the work", clWaitForEvents(1, &last_));
}

}  // namespace papilio
