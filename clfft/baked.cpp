#include "baked.hpp"

#include <algorithm>
#include <utility>

namespace papilio::clfft {
namespace {

Buffer buffer_of(const cl_mem* buffers, const Side& side) {
  require(buffers != nullptr, CLFFT_INVALID_ARG_VALUE);
  return is_planar(side.layout) ? Buffer(Buffer(buffers[0]), Buffer(buffers[1])) : buffers[0];
}

}  // namespace

Baked::Baked(std::shared_ptr<const Engine> engine, compute::program_cache& programs,
             Settings settings)
    : engine_(std::move(engine)), settings_(std::move(settings)) {
  settings_.check();
  require(settings_.scalar() != Scalar::f64 || engine_->device().limits.fp64,
          CLFFT_DEVICE_NO_DOUBLE);
  if (settings_.output.layout != CLFFT_REAL)
    forward_.emplace(*engine_, programs, settings_, Direction::forward);
  if (settings_.input.layout != CLFFT_REAL)
    backward_.emplace(*engine_, programs, settings_, Direction::inverse);
}

std::size_t Baked::temporary_bytes() const {
  return std::max(forward_ ? forward_->temporary_bytes() : 0,
                  backward_ ? backward_->temporary_bytes() : 0);
}

std::string Baked::source() const { return (forward_ ? forward_ : backward_)->source(); }

Event Baked::enqueue(clfftDirection direction, cl_command_queue queue, const cl_mem* inputs,
                     const cl_mem* outputs, WaitList wait, cl_mem temporary, bool wants_event) {
  const bool is_forward = forward_ && (!backward_ || direction == CLFFT_FORWARD);
  return (is_forward ? forward_ : backward_)
      ->enqueue({.queue = queue,
                 .in = buffer_of(inputs, settings_.input),
                 .out = buffer_of(settings_.is_in_place() ? inputs : outputs, settings_.output),
                 .wait = wait,
                 .temporary = temporary,
                 .wants_event = wants_event});
}

}  // namespace papilio::clfft
