#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <papilio/engine.hpp>

#include "runtime/driver.hpp"

#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>

// Copies between host arrays and the device. One thread cannot copy memory as fast as a card's bus
// moves it, so several each fill a pinned buffer and send it on a queue of their own.

namespace papilio::detail {

class Region;

/// What one of those threads uses.
class Lane {
 public:
  explicit Lane(const Engine::State& engine);
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane();

  [[nodiscard]] cl_command_queue queue() const { return queue_; }
  [[nodiscard]] std::span<std::byte> memory() const { return memory_; }

 private:
  compute::command_queue queue_;
  compute::buffer pinned_;
  std::span<std::byte> memory_;
};

/// The device's copies of a call's planes: those of `in`, and those of `out`.
class Berth {
 public:
  enum Side : std::size_t { in, out };

  /// At least `bytes`, with any content.
  cl_mem buffer(const Engine::State& engine, Side side, std::size_t plane, std::size_t bytes);
  /// Frees the buffers that are too large to be kept idle.
  void trim();

 private:
  struct Held {
    compute::buffer buffer;
    std::size_t bytes = 0;
  };
  std::array<std::array<Held, 2>, 2> held_;
};

/// How many threads a call uses at most.
std::size_t transfer_threads();

// Each waits for its copy, and is not ordered with the engine's queue.
void upload(const Engine::State& engine, const std::byte* array, const Region& region,
            cl_mem buffer, std::size_t threads);
void download(const Engine::State& engine, std::byte* array, const Region& region, cl_mem buffer,
              std::size_t threads);

}  // namespace papilio::detail
