#include "runtime/staging.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "runtime/arguments.hpp"
#include "runtime/chain.hpp"

namespace papilio::detail {
namespace {

/// OpenCL aligns a complex element to its whole size, and C++ only to half of that.
bool usable_directly(const Engine::State& engine, HostInput plane) {
  return engine.device.kind == DeviceKind::cpu &&
         std::bit_cast<std::uintptr_t>(plane.bytes.data()) % plane.type.bytes() == 0;
}

compute::buffer wrap(const Engine::State& engine, std::string_view name, HostInput plane,
                     cl_mem_flags access) {
  return engine.allocate(name, plane.bytes.size(), access | CL_MEM_USE_HOST_PTR,
                         plane.bytes.data());
}

compute::buffer copy(const Engine::State& engine, std::string_view name, HostInput plane,
                     cl_mem_flags access) {
  compute::buffer buffer = engine.allocate(name, plane.bytes.size(), access);
  Chain(engine.queue, {})
      .enqueue("copy to the device", clEnqueueWriteBuffer, buffer.get(), CL_TRUE, 0,
               plane.bytes.size(), plane.bytes.data());
  return buffer;
}

HostInput as_input(HostOutput array) {
  HostInput input(array.bytes, array.type);
  input.imaginary_bytes = array.imaginary_bytes;
  return input;
}

/// A transform between real and complex, or between two layouts, runs in place on one range of
/// either array's type. This views that range as each of the arrays.
void split_shared_range(const Schedule& schedule, HostInput& in, HostOutput& out) {
  const Extent& from = schedule.input;
  const Extent& to = schedule.output;
  if (from == to || from.planar || to.planar || in.bytes.data() != out.bytes.data()) return;
  const auto view = [&](auto& array, const Extent& extent) {
    if ((array.type == from.type || array.type == to.type) &&
        array.bytes.size() >= extent.bytes()) {
      array.bytes = array.bytes.first(extent.bytes());
      array.type = extent.type;
    }
  };
  view(in, from);
  view(out, to);
}

/// The one or two planes of a checked array, cut to its extent.
template <typename Byte>
std::vector<HostArray<Byte>> planes_of(HostArray<Byte> array, const Extent& extent) {
  const std::size_t bytes = plane_of(extent).bytes();
  std::vector<HostArray<Byte>> planes{{array.bytes.first(bytes), array.type}};
  if (extent.planar) planes.emplace_back(array.imaginary_bytes.first(bytes), array.type);
  return planes;
}

Buffer joined(const std::vector<compute::buffer>& planes) {
  const Buffer first = planes.front().get();
  return planes.size() == 1 ? first : Buffer(first, Buffer(planes.back().get()));
}

compute::buffer stage_input(const Engine::State& engine, HostInput plane,
                            const std::vector<HostOutput>& results) {
  const bool overwritten = std::ranges::any_of(
      results, [&](const HostOutput& result) { return overlap(plane.bytes, result.bytes); });
  return usable_directly(engine, plane) && !overwritten
             ? wrap(engine, "in", plane, CL_MEM_READ_ONLY)
             : copy(engine, "in", plane, CL_MEM_READ_ONLY);
}

compute::buffer stage_output(const Engine::State& engine, HostInput plane, bool has_gaps) {
  if (usable_directly(engine, plane)) return wrap(engine, "out", plane, CL_MEM_READ_WRITE);
  // The whole extent is copied back, so its gaps must hold what they hold on the host.
  return has_gaps ? copy(engine, "out", plane, CL_MEM_READ_WRITE)
                  : engine.allocate("out", plane.bytes.size());
}

}  // namespace

void run_on_host_arrays(const Engine::State& engine, const Schedule& schedule, HostInput in,
                        HostOutput out, const std::function<Event(Buffer, Buffer)>& enqueue) {
  split_shared_range(schedule, in, out);
  check_host_array("in", in, schedule.input);
  check_host_array("out", as_input(out), schedule.output);

  const std::vector<HostOutput> results = planes_of(out, schedule.output);
  std::vector<compute::buffer> sources;
  std::vector<compute::buffer> targets;
  for (const HostInput& plane : planes_of(in, schedule.input)) {
    sources.push_back(stage_input(engine, plane, results));
  }
  for (const HostInput& plane : planes_of(as_input(out), schedule.output)) {
    targets.push_back(stage_output(engine, plane, schedule.output.has_gaps));
  }
  try {
    const Event done = enqueue(joined(sources), joined(targets));
    for (std::size_t plane = 0; plane < results.size(); ++plane) {
      // OpenCL allows a wrapped buffer to be read into its own memory, which then needs no copy.
      Chain(engine.queue, {done})
          .enqueue("copy from the device", clEnqueueReadBuffer, targets[plane].get(), CL_TRUE, 0,
                   results[plane].bytes.size(), results[plane].bytes.data());
    }
  } catch (const DeviceError&) {
    clFinish(engine.queue);  // No pass may touch the caller's memory after the call has ended.
    throw;
  }
}

}  // namespace papilio::detail
