#include "runtime/staging.hpp"

#include <bit>
#include <cstdint>
#include <memory>

#include "runtime/arguments.hpp"
#include "runtime/chain.hpp"

namespace papilio::detail {
namespace {

/// OpenCL aligns a complex element to its whole size, and C++ only to half of that.
bool usable_directly(const Engine::State& engine, HostInput array) {
  return engine.device.kind == DeviceKind::cpu &&
         std::bit_cast<std::uintptr_t>(array.bytes.data()) % array.type.bytes() == 0;
}

bool overlap(HostInput a, HostInput b) {
  return std::less{}(a.bytes.data(), std::to_address(b.bytes.end())) &&
         std::less{}(b.bytes.data(), std::to_address(a.bytes.end()));
}

compute::buffer wrap(const Engine::State& engine, std::string_view name, HostInput array,
                     cl_mem_flags access) {
  return engine.allocate(name, array.bytes.size(), access | CL_MEM_USE_HOST_PTR,
                         array.bytes.data());
}

}  // namespace

compute::buffer upload(const Engine::State& engine, std::string_view name, HostInput array,
                       const Extent& extent) {
  check_host_array(name, array, extent);
  compute::buffer buffer = engine.allocate(name, extent.bytes(), CL_MEM_READ_ONLY);
  Chain(engine.queue, {})
      .enqueue("copy to the device", clEnqueueWriteBuffer, buffer.get(), CL_TRUE, 0, extent.bytes(),
               array.bytes.data());
  return buffer;
}

void run_on_host_arrays(const Engine::State& engine, const Schedule& schedule, HostInput in,
                        HostOutput out, const std::function<Event(Buffer, Buffer)>& enqueue) {
  const HostInput result(out.bytes, out.type);
  check_host_array("in", in, schedule.input);
  check_host_array("out", result, schedule.output);

  const compute::buffer source = usable_directly(engine, in) && !overlap(in, result)
                                     ? wrap(engine, "in", in, CL_MEM_READ_ONLY)
                                     : upload(engine, "in", in, schedule.input);
  const compute::buffer target = usable_directly(engine, result)
                                     ? wrap(engine, "out", result, CL_MEM_READ_WRITE)
                                     : engine.allocate("out", out.bytes.size());
  try {
    const Event done = enqueue(source.get(), target.get());
    // OpenCL allows a wrapped buffer to be read into its own memory, which then needs no copy.
    Chain(engine.queue, {done})
        .enqueue("copy from the device", clEnqueueReadBuffer, target.get(), CL_TRUE, 0,
                 out.bytes.size(), out.bytes.data());
  } catch (const DeviceError&) {
    clFinish(engine.queue);  // No pass may touch the caller's memory after the call has ended.
    throw;
  }
}

}  // namespace papilio::detail
