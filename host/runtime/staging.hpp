#pragma once

#include <functional>

#include <papilio/data.hpp>
#include <papilio/event.hpp>

#include "runtime/streaming.hpp"

// Host arrays on their way to and from the device.

namespace papilio::detail {

/// Each enqueues on the engine's queue, and returns an event that is not empty.
struct HostWork {
  std::function<Event(Buffer in, Buffer out)> whole;
  ChunkWork chunk;  ///< May be empty if the whole fits.
};

/// Checks the arrays, does the work on buffers that stand for them, and waits for the result.
void run_on_host_arrays(const Engine::State& engine, const Division& division, HostInput in,
                        HostOutput out, const HostWork& work);

}  // namespace papilio::detail
