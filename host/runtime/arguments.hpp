#pragma once

#include <cstddef>
#include <string_view>

#include <papilio/data.hpp>
#include <papilio/engine.hpp>

#include "plan/schedule.hpp"

// The checks on a call's arguments. Each throws InvalidArgument with the argument's name.

namespace papilio::detail {

/// An array as a kernel takes it.
struct Address {
  cl_mem memory = nullptr;
  cl_ulong scalar_offset = 0;
};

/// A caller's buffer, known to be in the right context and to hold its array.
class BufferArgument {
 public:
  BufferArgument(std::string_view name, Buffer buffer, const Extent& extent, cl_context context);

  void require_readable() const;
  void require_writable() const;
  /// Whether the two are the same array, through sub-buffers or not.
  [[nodiscard]] bool starts_with(const BufferArgument& other) const;
  void require_apart_from(const BufferArgument& other) const;

  [[nodiscard]] Address address() const { return address_; }

 private:
  std::string_view name_;
  Address address_;
  cl_mem_flags flags_ = 0;
  cl_mem allocation_ = nullptr;  ///< The buffer itself, or the parent of a sub-buffer.
  std::size_t begin_ = 0;        ///< In bytes of the allocation, as is end_.
  std::size_t end_ = 0;
};

void check_queue(cl_command_queue queue, const Engine::State& engine);

void check_host_array(std::string_view name, HostInput array, const Extent& extent);

}  // namespace papilio::detail
