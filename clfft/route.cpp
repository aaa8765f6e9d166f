#include "route.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <boost/compute/event.hpp>

namespace papilio::clfft {
namespace {

template <typename Problem>
Problem problem_of(const Array& signal, const Array& spectrum, Direction direction, double scale) {
  std::vector<int> axes(signal.shape.size() - 1);
  std::iota(axes.begin(), axes.end(), 1);
  // The norm divides the direction that this plan never runs, so `scale` is all that applies.
  return {.shape = signal.shape,
          .axes = axes,
          .scalar = signal.type.scalar,
          .norm = direction == Direction::forward ? Norm::backward : Norm::forward,
          .scale = scale,
          .input = signal.storage,
          .output = spectrum.storage};
}

std::size_t bytes_in(cl_mem buffer) {
  return buffer != nullptr ? compute::buffer(buffer).size() : 0;
}

}  // namespace

Route::Route(const Engine& engine, compute::program_cache& programs, const Settings& settings,
             Direction direction)
    : direction_(direction), context_(engine.context()) {
  const Side& input = settings.input;
  const Side& output = settings.output;
  if (input.callback)
    before_.emplace(engine, programs, PRECALLBACK, *input.callback, input_array(settings));
  if (output.callback)
    after_.emplace(engine, programs, POSTCALLBACK, *output.callback, output_array(settings));
  try {
    plan(engine, settings);
  } catch (const InvalidArgument&) {
    // An inverse cannot read elements that coincide, as overlapping frames do, but a copy of them
    // will serve. Any other fault comes up again.
    if (direction == Direction::forward || before_ || settings.is_in_place()) throw;
    before_.emplace(engine, programs, PRECALLBACK, plain_reader(input_array(settings)),
                    input_array(settings));
    plan(engine, settings);
  }
}

void Route::plan(const Engine& engine, const Settings& settings) {
  const Array in = before_ ? packed(input_array(settings)) : input_array(settings);
  const Array out = after_ ? packed(output_array(settings)) : output_array(settings);

  // papilio names the arrays for the forward direction.
  const bool forward = direction_ == Direction::forward;
  const Array& signal = forward ? in : out;
  const Array& spectrum = forward ? out : in;
  const double scale = forward ? settings.forward_scale : settings.backward_scale;
  transform_ = signal.type.complex
                   ? engine.plan(problem_of<Fft>(signal, spectrum, direction_, scale))
                   : engine.plan(problem_of<Rfft>(signal, spectrum, direction_, scale));
  eventless_transform_ = without_events(*transform_);

  const bool in_place = before_ || after_ ? before_ && after_ : settings.is_in_place();
  scratch_bytes_ =
      transform_->scratch_bytes(in_place ? Placement::in_place : Placement::out_of_place);
  const auto bytes_of = [](const Array& array) {
    constexpr std::size_t alignment = 128;  // Of the scratch that follows it.
    return (array.extent() * array.type.bytes() + alignment - 1) / alignment * alignment;
  };
  staging_bytes_ = std::max(before_ ? bytes_of(in) : 0, after_ ? bytes_of(out) : 0);
}

Event Route::enqueue(Call call) {
  // The program may have sized its buffer for other settings, or for clFFT's own needs.
  if (temporary_bytes() > 0 && bytes_in(call.temporary) < temporary_bytes())
    call.temporary = nullptr;
  if (staging_bytes_ == 0) return transform(call, call.temporary);

  const std::scoped_lock lock(staging_mutex_);
  if (Event latest; call.temporary != nullptr) return enqueue_staged(call, latest);

  std::vector<cl_event> wait(call.wait.begin(), call.wait.end());
  if (cl_event earlier = claim_own_buffer(call.queue)) wait.push_back(earlier);
  call.wait = wait;
  call.temporary = own_buffer_.get();
  return enqueue_staged(call, last_use_);
}

Event Route::transform(const Call& call, Scratch scratch) const {
  const Transform& fft = call.wants_event ? *transform_ : *eventless_transform_;
  return direction_ == Direction::forward
             ? fft.forward(call.queue, call.in, call.out, call.wait, scratch)
             : fft.inverse(call.queue, call.in, call.out, call.wait, scratch);
}

/// `latest` follows the commands, so that it is right even if a later one is refused.
Event Route::enqueue_staged(Call call, Event& latest) {
  cl_event previous = nullptr;
  const auto follow = [&](Event event) {
    latest = std::move(event);
    previous = latest;
    call.wait = std::span<const cl_event>(&previous, 1);
  };
  const Buffer out = call.out;
  call.wants_event = true;
  if (before_) {
    follow(before_->enqueue(call.queue, call.in, call.temporary, call.wait));
    call.in = call.temporary;
  }
  if (after_) call.out = call.temporary;
  follow(transform(call, {call.temporary, staging_bytes_}));
  if (after_) follow(after_->enqueue(call.queue, out, call.temporary, call.wait));
  return latest;
}

/// Returns the event that the buffer's next use must wait for, if any. Calls on one queue take
/// turns. One on another queue takes a new buffer rather than wait, and OpenCL frees the old one
/// when its commands are done.
cl_event Route::claim_own_buffer(cl_command_queue queue) {
  const bool is_busy =
      last_use_.last() != nullptr && compute::event(last_use_).status() > CL_COMPLETE;
  if (is_busy && queue == last_queue_) return last_use_;
  if (is_busy || own_buffer_.get() == nullptr) {
    own_buffer_ = compute::buffer(compute::context(context_), temporary_bytes());
    last_use_ = {};
  }
  last_queue_ = queue;
  return nullptr;
}

}  // namespace papilio::clfft
