#include "runtime/arguments.hpp"

#include <algorithm>
#include <functional>
#include <memory>

#include "runtime/driver.hpp"
#include "runtime/engine_state.hpp"

namespace papilio::detail {
namespace {

/// Whether `count` units from `offset` lie within `capacity`. The sum might overflow.
bool holds(std::size_t capacity, std::size_t offset, std::size_t count) {
  return offset <= capacity && count <= capacity - offset;
}

std::string name_of(ElementType type) {
  return fmt::format("{} {}{}", type.complex ? "complex" : "real",
                     type.scalar == Scalar::bf16 ? "bf" : "f", 8 * type.scalar_bytes());
}

std::string plane_name(std::string_view array, bool imaginary) {
  return fmt::format("{}{}", array, imaginary ? "'s imaginary plane" : "");
}

void check_planarity(std::string_view name, bool planar, const Extent& extent) {
  if (planar && !extent.planar) {
    throw InvalidArgument(fmt::format(
        "{} is planar, but the plan's array is not: pass one array, or plan with .planar", name));
  }
  if (!planar && extent.planar) {
    throw InvalidArgument(fmt::format(
        "{} has no imaginary plane, but the plan's array is planar: pass {{real, imaginary}}",
        name));
  }
}

InvalidArgument overlapping_planes(std::string_view name) {
  return InvalidArgument{fmt::format("the planes of {} overlap: keep them apart", name)};
}

void check_host_plane(std::string_view name, HostInput plane, const Extent& extent) {
  const std::size_t count = plane.bytes.size() / plane.type.bytes();
  // The last row of a padded array has padding too, though it lies beyond the extent.
  const bool fits =
      extent.has_gaps ? count >= extent.elements : plane.bytes.size() == extent.bytes();
  if (plane.type != extent.type || !fits) {
    throw InvalidArgument(fmt::format("{} has {} {} elements, but the plan needs {}{} {} elements",
                                      name, count, name_of(plane.type),
                                      extent.has_gaps ? "at least " : "", extent.elements,
                                      name_of(extent.type)));
  }
}

}  // namespace

BufferArgument::Region::Region(std::string_view argument, bool imaginary_plane, cl_mem memory,
                               cl_context context)
    : array(argument), imaginary(imaginary_plane) {
  if (memory == nullptr) throw InvalidArgument(fmt::format("{} is a null buffer", name()));
  if (query<cl_context>(clGetMemObjectInfo, memory, CL_MEM_CONTEXT) != context) {
    throw InvalidArgument(
        fmt::format("{} belongs to another context: create it in the engine's", name()));
  }
  auto* const parent = query<cl_mem>(clGetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT);
  flags = query<cl_mem_flags>(clGetMemObjectInfo, memory, CL_MEM_FLAGS);
  allocation = parent != nullptr ? parent : memory;
  begin = parent != nullptr ? query<std::size_t>(clGetMemObjectInfo, memory, CL_MEM_OFFSET) : 0;
  end = begin + query<std::size_t>(clGetMemObjectInfo, memory, CL_MEM_SIZE);
}

std::string BufferArgument::Region::name() const { return plane_name(array, imaginary); }

bool BufferArgument::Region::overlaps(const Region& other) const {
  return allocation == other.allocation && begin < other.end && other.begin < end;
}

void BufferArgument::Region::narrow(std::size_t offset, std::size_t count) {
  begin += offset;
  end = begin + count;
}

BufferArgument::BufferArgument(std::string_view name, Buffer buffer, const Extent& extent,
                               cl_context context) {
  address_ = add_plane(name, buffer, plane_of(extent), context);
  check_planarity(name, buffer.imaginary_memory != nullptr, extent);
  if (!extent.planar) return;
  imaginary_ = add_plane(name, {buffer.imaginary_memory, buffer.imaginary_offset}, plane_of(extent),
                         context);
  if (regions_.front().overlaps(regions_.back())) throw overlapping_planes(name);
}

BufferArgument::BufferArgument(Scratch scratch, std::size_t bytes, cl_context context) {
  constexpr std::size_t alignment = sizeof(cl_double4);
  Region& region = regions_.emplace_back("scratch", false, scratch.memory, context);
  if (scratch.byte_offset % alignment != 0) {
    throw InvalidArgument(fmt::format("scratch starts at byte {}: give a multiple of {}",
                                      scratch.byte_offset, alignment));
  }
  if (!holds(region.bytes(), scratch.byte_offset, bytes)) {
    throw InvalidArgument(
        fmt::format("scratch is too small: it holds {} bytes, and the call needs {} from byte {}",
                    region.bytes(), bytes, scratch.byte_offset));
  }
  region.narrow(scratch.byte_offset, bytes);
  address_ = {scratch.memory, scratch.byte_offset};
  require_readable();
  require_writable();
}

Address BufferArgument::add_plane(std::string_view name, Buffer plane, const Extent& extent,
                                  cl_context context) {
  Region& region = regions_.emplace_back(name, !regions_.empty(), plane.memory, context);
  const std::size_t capacity = region.bytes() / extent.type.bytes();
  if (!holds(capacity, plane.offset, extent.elements)) {
    throw InvalidArgument(fmt::format(
        "{} is too small: it holds {} {} elements, and the plan needs {} from offset {}",
        region.name(), capacity, name_of(extent.type), extent.elements, plane.offset));
  }
  const std::size_t offset_bytes = plane.offset * extent.type.bytes();
  region.narrow(offset_bytes, extent.bytes());
  return {plane.memory, offset_bytes};
}

void BufferArgument::require_readable() const {
  for (const Region& region : regions_) {
    if ((region.flags & CL_MEM_WRITE_ONLY) == 0) continue;
    throw InvalidArgument(fmt::format(
        "{} is write-only, but a pass reads it: create it with CL_MEM_READ_WRITE", region.name()));
  }
}

void BufferArgument::require_writable() const {
  for (const Region& region : regions_) {
    if ((region.flags & CL_MEM_READ_ONLY) == 0) continue;
    throw InvalidArgument(
        fmt::format("{} is read-only: create it with CL_MEM_READ_WRITE", region.name()));
  }
}

bool BufferArgument::starts_with(const BufferArgument& other) const {
  return std::ranges::equal(regions_, other.regions_, [](const Region& a, const Region& b) {
    return a.allocation == b.allocation && a.begin == b.begin;
  });
}

void BufferArgument::require_apart_from(const BufferArgument& other) const {
  for (const Region& mine : regions_) {
    for (const Region& theirs : other.regions_) {
      if (!mine.overlaps(theirs)) continue;
      throw InvalidArgument(fmt::format("{} and {} overlap: keep them apart{}", mine.name(),
                                        theirs.name(),
                                        mine.array == "in" && theirs.array == "out"
                                            ? ", or start them at one byte to run in place"
                                            : ""));
    }
  }
}

void check_queue(cl_command_queue queue, const Engine::State& engine) {
  if (queue == engine.queue.get()) return;
  if (queue == nullptr) throw InvalidArgument("queue is null");
  if (query<cl_context>(clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT) != engine.context.get()) {
    throw InvalidArgument("queue belongs to another context: plan with an Engine made from it");
  }
  if (query<cl_device_id>(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE) != engine.device.id) {
    throw InvalidArgument("queue belongs to another device: plan with an Engine made from it");
  }
}

void check_host_array(std::string_view name, HostInput array, const Extent& extent) {
  check_planarity(name, !array.imaginary_bytes.empty(), extent);
  const Extent plane = plane_of(extent);
  check_host_plane(name, array, plane);
  if (!extent.planar) return;
  check_host_plane(plane_name(name, true), {array.imaginary_bytes, array.type}, plane);
  if (overlap(array.bytes.first(plane.bytes()), array.imaginary_bytes.first(plane.bytes()))) {
    throw overlapping_planes(name);
  }
}

Extent plane_of(const Extent& extent) {
  if (!extent.planar) return extent;
  return {.type = {extent.type.scalar}, .elements = extent.elements, .has_gaps = extent.has_gaps};
}

bool overlap(std::span<const std::byte> a, std::span<const std::byte> b) {
  return std::less{}(a.data(), std::to_address(b.end())) &&
         std::less{}(b.data(), std::to_address(a.end()));
}

}  // namespace papilio::detail
