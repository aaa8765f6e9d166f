#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <string>

#include <papilio/engine.hpp>

#include "callback.hpp"
#include "settings.hpp"

namespace papilio::clfft {

/// The arguments of clfftEnqueueTransform.
struct Call {
  cl_command_queue queue = nullptr;
  Buffer in;
  Buffer out;
  WaitList wait;
  cl_mem temporary = nullptr;
  bool wants_event = true;
};

/// One direction of a baked plan: a transform, between the kernels of any callbacks. They hand it
/// their values in a staging array, which comes first in the temporary buffer.
class Route {
 public:
  Route(const Engine& engine, compute::program_cache& programs, const Settings& settings,
        Direction direction);

  [[nodiscard]] std::size_t temporary_bytes() const { return staging_bytes_ + scratch_bytes_; }
  [[nodiscard]] std::string source() const { return transform_->source(direction_); }

  /// Any thread may call it.
  Event enqueue(Call call);

 private:
  void plan(const Engine& engine, const Settings& settings);
  Event transform(const Call& call, Scratch scratch) const;
  Event enqueue_staged(Call call, Event& latest);
  cl_event claim_own_buffer(cl_command_queue queue);

  Direction direction_;
  cl_context context_;
  std::optional<CallbackKernel> before_;
  std::optional<Transform> transform_;
  std::optional<Transform> eventless_transform_;
  std::optional<CallbackKernel> after_;
  std::size_t staging_bytes_ = 0;
  std::size_t scratch_bytes_ = 0;

  std::mutex staging_mutex_;  ///< Guards the callbacks' arguments and what follows.
  compute::buffer own_buffer_;
  cl_command_queue last_queue_ = nullptr;
  Event last_use_;
};

}  // namespace papilio::clfft
