#pragma once

#include <functional>
#include <string_view>

#include <papilio/data.hpp>
#include <papilio/event.hpp>

#include "plan/schedule.hpp"
#include "runtime/engine_state.hpp"

// Host arrays on their way to and from the device, through the engine's queue.

namespace papilio::detail {

/// Checks the arrays, calls `enqueue` on buffers that stand for them, and waits for the result.
void run_on_host_arrays(const Engine::State& engine, const Schedule& schedule, HostInput in,
                        HostOutput out, const std::function<Event(Buffer, Buffer)>& enqueue);

}  // namespace papilio::detail
