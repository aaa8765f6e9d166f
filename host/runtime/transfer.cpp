#include "runtime/transfer.hpp"

#include <algorithm>
#include <mutex>
#include <thread>

#include "runtime/engine_state.hpp"
#include "runtime/parallel.hpp"
#include "runtime/region.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t largest_kept_bytes = std::size_t{16} << 20;

std::size_t piece_bytes(const Engine::State& engine) {
  return std::min(std::size_t{2} << 20, engine.device.limits.max_allocation_bytes);
}

/// Calls move(queue, first byte, pinned memory) for each piece of the region.
template <typename Move>
void in_pieces(const Engine::State& engine, const Region& region, std::size_t threads,
               const Move& move) {
  const std::size_t size = piece_bytes(engine);
  in_parallel(ceil_div(region.bytes(), size), threads, [&](Tasks& pieces) {
    const auto use = [&](const Lane& lane) {
      while (const auto piece = pieces.take()) {
        const std::size_t begin = *piece * size;
        move(lane.queue(), begin, lane.memory().first(std::min(size, region.bytes() - begin)));
      }
    };
    engine.lanes.lend(use, engine);
  });
}

}  // namespace

Lane::Lane(const Engine::State& engine)
    : queue_(attempt("create a queue",
                     [&] {
                       return compute::command_queue(engine.context,
                                                     compute::device(engine.device.id));
                     })),
      pinned_(engine.allocate("staging", piece_bytes(engine),
                              CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR)) {
  cl_int status = CL_SUCCESS;
  void* const mapped =
      clEnqueueMapBuffer(queue_, pinned_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                         piece_bytes(engine), 0, nullptr, nullptr, &status);
  check("map a staging buffer", status);
  memory_ = {static_cast<std::byte*>(mapped), piece_bytes(engine)};
}

Lane::~Lane() {
  clEnqueueUnmapMemObject(queue_, pinned_.get(), memory_.data(), 0, nullptr, nullptr);
  clFinish(queue_);
}

cl_mem Berth::buffer(const Engine::State& engine, Side side, std::size_t plane, std::size_t bytes) {
  Held& held = held_.at(side).at(plane);
  if (held.bytes < bytes) {
    held = {};
    held = {engine.allocate(side == in ? "in" : "out", bytes), bytes};
  }
  return held.buffer.get();
}

void Berth::trim() {
  for (auto& side : held_) {
    for (Held& held : side) {
      if (held.bytes > largest_kept_bytes) held = {};
    }
  }
}

std::size_t transfer_threads() {
  // Three can upload, wait for the work and download at once, even on fewer cores.
  static const std::size_t threads = std::clamp(std::thread::hardware_concurrency(), 3U, 8U);
  return threads;
}

void upload(const Engine::State& engine, const std::byte* array, const Region& region,
            cl_mem buffer, std::size_t threads) {
  std::mutex writing;  // OpenCL does not let two queues change one buffer at once.
  in_pieces(engine, region, threads,
            [&](cl_command_queue queue, std::size_t begin, std::span<std::byte> piece) {
              region.gather(array, begin, piece);
              const std::scoped_lock lock(writing);
              check("copy to the device",
                    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, begin, piece.size(), piece.data(),
                                         0, nullptr, nullptr));
              // A blocking write promises only that the host's memory is free again.
              check("copy to the device", clFinish(queue));
            });
}

void download(const Engine::State& engine, std::byte* array, const Region& region, cl_mem buffer,
              std::size_t threads) {
  in_pieces(engine, region, threads,
            [&](cl_command_queue queue, std::size_t begin, std::span<std::byte> piece) {
              check("copy from the device",
                    clEnqueueReadBuffer(queue, buffer, CL_TRUE, begin, piece.size(), piece.data(),
                                        0, nullptr, nullptr));
              region.scatter(array, begin, piece);
            });
}

}  // namespace papilio::detail
