#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <papilio/data.hpp>
#include <papilio/engine.hpp>

#include <boost/container/static_vector.hpp>

#include "plan/schedule.hpp"

// The checks on a call's arguments. Each throws InvalidArgument with the argument's name.

namespace papilio::detail {

/// Where an array starts.
struct Address {
  cl_mem memory = nullptr;
  cl_ulong first_byte = 0;
};

/// The arrays of one call.
class Addresses {
 public:
  Address& operator[](Memory memory) { return each_.at(static_cast<std::size_t>(memory)); }
  Address operator[](Memory memory) const { return each_.at(static_cast<std::size_t>(memory)); }

  std::span<const HookArgument> hook_arguments;

 private:
  std::array<Address, static_cast<std::size_t>(Memory::local)> each_{};
};

/// A caller's buffers, known to be in the right context and to hold their array.
class BufferArgument {
 public:
  BufferArgument(std::string_view name, Buffer buffer, const Extent& extent, cl_context context);
  BufferArgument(Scratch scratch, std::size_t bytes, cl_context context);

  void require_readable() const;
  void require_writable() const;
  /// Whether the two are the same array, through sub-buffers or not.
  [[nodiscard]] bool starts_with(const BufferArgument& other) const;
  void require_apart_from(const BufferArgument& other) const;

  [[nodiscard]] Address address() const { return address_; }
  [[nodiscard]] Address imaginary() const { return imaginary_; }  ///< Of a planar array.

 private:
  /// Consecutive bytes of one buffer.
  struct Region {
    Region(std::string_view argument, bool imaginary_plane, cl_mem memory, cl_context context);

    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::size_t bytes() const { return end - begin; }
    [[nodiscard]] bool overlaps(const Region& other) const;
    void narrow(std::size_t offset, std::size_t count);

    std::string_view array;
    bool imaginary;
    cl_mem_flags flags = 0;
    cl_mem allocation = nullptr;  ///< The buffer itself, or the parent of a sub-buffer.
    std::size_t begin = 0;        ///< In bytes of the allocation, as is end.
    std::size_t end = 0;
  };

  Address add_plane(std::string_view name, Buffer plane, const Extent& extent, cl_context context);

  boost::container::static_vector<Region, 2> regions_;
  Address address_;
  Address imaginary_;
};

void check_queue(cl_command_queue queue, const Engine::State& engine);

void check_host_array(std::string_view name, HostInput array, const Extent& extent);

/// What each plane of an array holds. An array that is not planar is its own one plane.
Extent plane_of(const Extent& extent);

/// Whether two ranges of the host's memory share a byte.
bool overlap(std::span<const std::byte> a, std::span<const std::byte> b);

}  // namespace papilio::detail
