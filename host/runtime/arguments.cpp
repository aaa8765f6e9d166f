#include "runtime/arguments.hpp"

#include <string>

#include "runtime/driver.hpp"
#include "runtime/engine_state.hpp"

namespace papilio::detail {
namespace {

/// Boost.Compute's get_info, without the retain and release that a wrapper adds to every call.
template <typename Value, typename Getter, typename Handle>
Value query(Getter getter, Handle handle, cl_uint property) {
  Value value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): OpenCL's handles are pointers.
  check("inspect a buffer or queue", getter(handle, property, sizeof(Value), &value, nullptr));
  return value;
}

std::string name_of(ElementType type) {
  return fmt::format("{} f{}", type.complex ? "complex" : "real", 8 * type.scalar_bytes());
}

}  // namespace

BufferArgument::BufferArgument(std::string_view name, Buffer buffer, const Extent& extent,
                               cl_context context)
    : name_(name) {
  cl_mem memory = buffer.memory;
  if (memory == nullptr) throw InvalidArgument(fmt::format("{} is a null buffer", name));
  if (query<cl_context>(clGetMemObjectInfo, memory, CL_MEM_CONTEXT) != context) {
    throw InvalidArgument(
        fmt::format("{} belongs to another context: create it in the engine's", name));
  }
  const std::size_t capacity =
      query<std::size_t>(clGetMemObjectInfo, memory, CL_MEM_SIZE) / extent.type.bytes();
  if (buffer.offset > capacity || extent.elements > capacity - buffer.offset) {
    throw InvalidArgument(fmt::format(
        "{} is too small: it holds {} {} elements, and the plan needs {} from offset {}", name,
        capacity, name_of(extent.type), extent.elements, buffer.offset));
  }

  const std::size_t offset_bytes = buffer.offset * extent.type.bytes();
  auto* const parent = query<cl_mem>(clGetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT);
  address_ = {memory, offset_bytes / extent.type.scalar_bytes()};
  flags_ = query<cl_mem_flags>(clGetMemObjectInfo, memory, CL_MEM_FLAGS);
  allocation_ = parent != nullptr ? parent : memory;
  begin_ = query<std::size_t>(clGetMemObjectInfo, memory, CL_MEM_OFFSET) + offset_bytes;
  end_ = begin_ + extent.bytes();
}

void BufferArgument::require_readable() const {
  if ((flags_ & CL_MEM_WRITE_ONLY) != 0) {
    throw InvalidArgument(fmt::format(
        "{} is write-only, but a pass reads it: create it with CL_MEM_READ_WRITE", name_));
  }
}

void BufferArgument::require_writable() const {
  if ((flags_ & CL_MEM_READ_ONLY) != 0) {
    throw InvalidArgument(fmt::format("{} is read-only: create it with CL_MEM_READ_WRITE", name_));
  }
}

bool BufferArgument::starts_with(const BufferArgument& other) const {
  return allocation_ == other.allocation_ && begin_ == other.begin_;
}

void BufferArgument::require_apart_from(const BufferArgument& other) const {
  if (allocation_ == other.allocation_ && begin_ < other.end_ && other.begin_ < end_) {
    throw InvalidArgument(
        fmt::format("{} and {} overlap: keep them apart, or give both one start to run in place",
                    name_, other.name_));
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
  if (array.type != extent.type || array.bytes.size() != extent.bytes()) {
    throw InvalidArgument(fmt::format("{} has {} {} elements, but the plan needs {} {} elements",
                                      name, array.bytes.size() / array.type.bytes(),
                                      name_of(array.type), extent.elements, name_of(extent.type)));
  }
}

}  // namespace papilio::detail
