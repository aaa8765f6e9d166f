#pragma once

#include <concepts>
#include <initializer_list>
#include <ranges>
#include <span>
#include <type_traits>

#include <papilio/export.h>
#include <papilio/opencl.hpp>

namespace papilio {

/// An event class that can retain a handle: cl::Event or boost::compute::event.
template <typename T>
concept EventWrapper = Wraps<T, cl_event> && std::constructible_from<T, cl_event, bool>;

/// The commands of one call. It converts to the cl_event of the last, and releases what it holds.
class PAPILIO_API Event {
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

  /// last() as another library's event, which holds a reference of its own.
  template <EventWrapper Wrapper>
  [[nodiscard]] Wrapper as() const {
    return Wrapper(last_, /*retain=*/true);
  }
  /// Without this, cl::Event(event) would take over the cl_event, and both would release it.
  template <EventWrapper Wrapper>
  operator Wrapper() const {
    return as<Wrapper>();
  }

  void wait() const;

 private:
  cl_event first_ = nullptr;
  cl_event last_ = nullptr;
};

/// A cl_event, or a wrapper that holds nothing else.
template <typename T>
concept BareEvent = Provides<T, cl_event> && std::is_standard_layout_v<T> &&
                    sizeof(T) == sizeof(void*);

/// What can be read as an array of cl_event.
template <typename T>
concept EventArray = std::ranges::contiguous_range<T> && BareEvent<std::ranges::range_value_t<T>>;

/// The events that a call waits for. It borrows them, so use it only as an argument.
class WaitList : public std::span<const cl_event> {
 public:
  WaitList() = default;
  WaitList(std::initializer_list<Borrowed<cl_event>> events) : span(handles(events)) {}

  /// Such as a std::vector of cl_event or of cl::Event, or a boost::compute::wait_list.
  template <EventArray Events>
  WaitList(const Events& events) : span(handles(events)) {}

 private:
  template <EventArray Events>
  static std::span<const cl_event> handles(const Events& events) {
    return {reinterpret_cast<const cl_event*>(std::ranges::data(events)),
            std::ranges::size(events)};
  }
};

}  // namespace papilio
