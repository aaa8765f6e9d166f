#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

#include <papilio/event.hpp>

#include <boost/compute/event.hpp>
#include <boost/container/small_vector.hpp>

#include "runtime/driver.hpp"

namespace papilio::detail {

/// The commands of one call. Each waits for the one before it, whatever the order of the queue.
class Chain {
 public:
  Chain(cl_command_queue queue, WaitList wait, bool wants_events = true)
      : queue_(queue),
        is_ordered_(
            (query<cl_command_queue_properties>(clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) &
             CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0),
        makes_events_(wants_events || !is_ordered_) {
    for (cl_event event : wait) wait_for(event);
  }

  [[nodiscard]] cl_command_queue queue() const { return queue_; }
  [[nodiscard]] const compute::event& last() const { return last_; }

  /// Holds back the next command. The event is borrowed until then, and may be null.
  void wait_for(cl_event event) {
    if (event != nullptr) pending_.push_back(event);
  }

  /// Calls a clEnqueue function with the queue, `arguments`, the wait list and the new event.
  template <typename Command, typename... Arguments>
  void enqueue(std::string_view action, Command command, Arguments... arguments) {
    compute::event done;
    check(action, command(queue_, arguments..., static_cast<cl_uint>(pending_.size()),
                          pending_.empty() ? nullptr : pending_.data(),
                          makes_events_ ? &done.get() : nullptr));
    pending_.assign(is_ordered_ ? 0 : 1, done.get());
    if (first_.get() == nullptr) first_ = done;
    last_ = std::move(done);
  }

  template <unsigned char Value = 0>
  void fill(std::string_view action, cl_mem memory, std::size_t offset, std::size_t bytes) {
    static constexpr unsigned char value = Value;  // A write reads it later.
    if (bytes == 0) return;
    if (offset + bytes <= std::numeric_limits<std::int32_t>::max())
      return enqueue(action, clEnqueueFillBuffer, memory, &value, 1, offset, bytes);
    // NVIDIA's own fill faults beyond 2 GiB, so there one byte is written and then doubled.
    enqueue(action, clEnqueueWriteBuffer, memory, CL_FALSE, offset, 1, &value);
    for (std::size_t done = 1; done < bytes; done *= 2)
      enqueue(action, clEnqueueCopyBuffer, memory, memory, offset, offset + done,
              std::min(done, bytes - done));
  }

  [[nodiscard]] Event close() && {
    return {std::exchange(first_.get(), nullptr), std::exchange(last_.get(), nullptr)};
  }

 private:
  cl_command_queue queue_;
  bool is_ordered_;
  bool makes_events_;
  boost::container::small_vector<cl_event, 16> pending_;
  compute::event first_;
  compute::event last_;
};

}  // namespace papilio::detail
