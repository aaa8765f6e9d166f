#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include <papilio/opencl.hpp>

namespace papilio {

/// The commands of one call. It converts to the cl_event of the last, and releases what it holds.
class Event {
 public:
  Event() = default;
  /// Takes over one reference to each event.
  Event(cl_event first, cl_event last) noexcept : first_(first), last_(last) {}
  Event(const Event& other) noexcept;
  Event(Event&& other) noexcept;
  Event& operator=(Event other) noexcept;
  ~Event();

  /// With last(), it brackets the call on a profiling queue.
  [[nodiscard]] cl_event first() const noexcept { return first_; }
  [[nodiscard]] cl_event last() const noexcept { return last_; }
  operator cl_event() const noexcept { return last_; }

  void wait() const;

 private:
  cl_event first_ = nullptr;
  cl_event last_ = nullptr;
};

/// The events that a call waits for. It borrows them, so use it only as an argument.
class WaitList : public std::span<const cl_event> {
 public:
  WaitList() = default;
  WaitList(std::initializer_list<cl_event> events) : span(events.begin(), events.size()) {}
  WaitList(std::span<const cl_event> events) : span(events) {}
  WaitList(const std::vector<cl_event>& events) : span(events) {}
};

}  // namespace papilio
