#include "runtime/streaming.hpp"

#include <algorithm>
#include <vector>

#include "runtime/arguments.hpp"
#include "runtime/parallel.hpp"
#include "runtime/region.hpp"

namespace papilio::detail {
namespace {

std::size_t element_bytes(const Extent& extent) { return plane_of(extent).type.bytes(); }

/// Whether two arrays that start at one byte keep each chunk's elements clear of other chunks'.
bool chunks_coincide(const Division& division) {
  if (division.whole.arrays_lie_alike()) return true;
  const Batch& batch = division.whole.batch;
  const std::size_t from_bytes = element_bytes(division.whole.input);
  const std::size_t to_bytes = element_bytes(division.whole.output);
  // Otherwise each axis that is cut must take the same steps, over all that lies within it.
  Array from = batch.input;
  Array to = batch.output;
  for (std::size_t i = 0; i < batch.axes.size(); ++i) {
    const std::size_t axis = batch.axes[i];
    if (division.lengths[i] == from.shape[axis]) continue;
    from.shape[axis] = to.shape[axis] = 1;
    const std::size_t step = from.strides[axis] * from_bytes;
    const std::size_t within =
        std::max(from.extent().elements * from_bytes, to.extent().elements * to_bytes);
    if (step != to.strides[axis] * to_bytes || step < within) return false;
  }
  return true;
}

void run_chunk(const Engine::State& engine, const Workload& whole, const Chunk& chunk,
               const HostArrays& arrays, const ChunkWork& work, std::size_t threads, Berth& berth) {
  const Region from(whole.batch, whole.batch.input, chunk, element_bytes(whole.input));
  const Region to(whole.batch, whole.batch.output, chunk, element_bytes(whole.output));
  PlaneBuffers sources;
  PlaneBuffers targets;
  for (const auto plane : arrays.in) {
    sources.push_back(berth.buffer(engine, Berth::in, sources.size(), from.bytes()));
    upload(engine, plane.data(), from, sources.back(), threads);
  }
  while (targets.size() < arrays.out.size())
    targets.push_back(berth.buffer(engine, Berth::out, targets.size(), to.bytes()));
  work(chunk, joined(sources), joined(targets)).wait();
  for (std::size_t i = 0; i < targets.size(); ++i)
    download(engine, arrays.out[i].data(), to, targets[i], threads);
}

}  // namespace

bool HostArrays::is_overwritten(std::span<const std::byte> plane) const {
  return std::ranges::any_of(out, [&](auto result) { return overlap(plane, result); });
}

bool chunks_interfere(const Division& division, const HostArrays& arrays) {
  for (const auto source : arrays.in) {
    for (const auto target : arrays.out) {
      if (overlap(source, target) && (source.data() != target.data() || !chunks_coincide(division)))
        return true;
    }
  }
  return false;
}

void stream(const Engine::State& engine, const Division& division, HostArrays arrays,
            const ChunkWork& work) {
  boost::container::static_vector<std::vector<std::byte>, 2> copies;
  if (chunks_interfere(division, arrays)) {
    for (auto& plane : arrays.in) plane = copies.emplace_back(plane.begin(), plane.end());
  }
  const std::size_t chunks = division.chunks();
  const std::size_t in_flight = std::min({division.in_flight, chunks, transfer_threads()});
  in_parallel(chunks, in_flight, [&](Tasks& tasks) {
    engine.berths.lend([&](Berth& berth) {
      while (const auto number = tasks.take()) {
        run_chunk(engine, division.whole, division.chunk(*number), arrays, work,
                  transfer_threads() / in_flight, berth);
      }
      berth.trim();
    });
  });
}

}  // namespace papilio::detail
