#pragma once

#include <cstddef>
#include <string_view>

#include <papilio/engine.hpp>

#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>

#include "runtime/capabilities.hpp"
#include "runtime/pool.hpp"
#include "runtime/programs.hpp"
#include "runtime/transfer.hpp"
#include "tune/store.hpp"

namespace papilio {

/// What an engine shares with its plans.
struct PAPILIO_LOCAL Engine::State {
  explicit State(cl_command_queue host_queue, const Cache& cache = {});

  /// Throws Unsupported, naming `purpose`, when the device cannot allocate so much at once.
  void check_allocation(std::string_view purpose, std::size_t bytes) const;
  [[nodiscard]] boost::compute::buffer allocate(std::string_view purpose, std::size_t bytes,
                                                cl_mem_flags flags = CL_MEM_READ_WRITE,
                                                const void* host_memory = nullptr) const;

  boost::compute::command_queue queue;
  boost::compute::context context;
  Device device;
  detail::Capabilities capabilities;
  detail::Programs programs;
  // For calls on host data.
  mutable detail::Pool<detail::Lane> lanes;
  mutable detail::Pool<detail::Berth> berths;

  detail::WinnerStore winners;
};

}  // namespace papilio
