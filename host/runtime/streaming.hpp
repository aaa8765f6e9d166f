#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include <papilio/data.hpp>
#include <papilio/event.hpp>

#include <boost/container/static_vector.hpp>

#include "runtime/division.hpp"
#include "runtime/engine_state.hpp"

// A batch on the host, sent through the device chunk by chunk.

namespace papilio::detail {

template <typename Byte>
using Planes = boost::container::static_vector<std::span<Byte>, 2>;
using PlaneBuffers = boost::container::static_vector<cl_mem, 2>;

inline Buffer joined(const PlaneBuffers& planes) {
  return planes.size() == 1 ? Buffer(planes[0]) : Buffer(Buffer(planes[0]), Buffer(planes[1]));
}

/// The checked arrays of a call, cut to their extents.
struct HostArrays {
  Planes<const std::byte> in;
  Planes<std::byte> out;

  [[nodiscard]] bool is_overwritten(std::span<const std::byte> plane) const;
};

/// Enqueues a chunk's work on dense arrays. Several threads call it at once.
using ChunkWork = std::function<Event(const Chunk&, Buffer in, Buffer out)>;

/// Whether the results of one chunk might land on the input of another.
bool chunks_interfere(const Division& division, const HostArrays& arrays);

/// While one chunk is worked on, others are on their way there or back.
void stream(const Engine::State& engine, const Division& division, HostArrays arrays,
            const ChunkWork& work);

}  // namespace papilio::detail
