#pragma once

// The arrays and events of a call.

#include <papilio/c/data.h>
#include <papilio/data.hpp>
#include <papilio/event.hpp>

#include "c/results.hpp"

namespace papilio::c {

inline constexpr auto scalar_of =
    choices<Scalar>(Scalar::f32, Scalar::f64, Scalar::f16, Scalar::bf16);

ElementType type_of(std::string_view name, papilio_type type);

inline Buffer to_cpp(const papilio_buffer& buffer) {
  return {Buffer(buffer.memory, buffer.offset),
          Buffer(buffer.imaginary_memory, buffer.imaginary_offset)};
}

HostInput to_cpp(std::string_view name, const papilio_host_input& array);
HostOutput to_cpp(std::string_view name, const papilio_host_output& array);

/// Gives the caller a reference to each event that it asked for.
void hand_over(const Event& event, const papilio_call& call);

/// Runs enqueue(wait, scratch), which returns an Event, as `call` says.
template <typename Enqueue>
void enqueue_call(const papilio_call* call, const Enqueue& enqueue) {
  const papilio_call& given = known_or_zeros("call", call);
  hand_over(enqueue(WaitList(items("call.wait", given.wait, given.wait_count)),
                    Scratch(given.scratch, given.scratch_offset)),
            given);
}

/// The body of a function that does nothing else.
template <typename Enqueue>
papilio_status guarded_call(const papilio_call* call, papilio_error** error,
                            const Enqueue& enqueue) noexcept {
  return guarded(error, [&] { enqueue_call(call, enqueue); });
}

}  // namespace papilio::c
