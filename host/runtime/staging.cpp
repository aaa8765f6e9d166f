#include "runtime/staging.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "runtime/arguments.hpp"
#include "runtime/chain.hpp"
#include "runtime/region.hpp"

namespace papilio::detail {
namespace {

/// Up to this size the driver's own copy is quicker than one that threads share.
constexpr std::size_t small_plane_bytes = std::size_t{2} << 20;

HostInput as_input(HostOutput array) {
  HostInput input(array.bytes, array.type);
  input.imaginary_bytes = array.imaginary_bytes;
  return input;
}

/// A transform between real and complex, or between two layouts, runs in place on one range of
/// either array's type. This views that range as each of the arrays.
void split_shared_range(const Workload& whole, HostInput& in, HostOutput& out) {
  const Extent& from = whole.input;
  const Extent& to = whole.output;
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
Planes<Byte> planes_of(HostArray<Byte> array, const Extent& extent) {
  const std::size_t bytes = plane_of(extent).bytes();
  Planes<Byte> planes{array.bytes.first(bytes)};
  if (extent.planar) planes.push_back(array.imaginary_bytes.first(bytes));
  return planes;
}

/// OpenCL aligns a complex element to its whole size, and C++ only to half of that.
bool usable_directly(const Engine::State& engine, std::span<const std::byte> plane,
                     const Extent& extent) {
  return engine.device.kind == DeviceKind::cpu &&
         std::bit_cast<std::uintptr_t>(plane.data()) % plane_of(extent).type.bytes() == 0;
}

/// Whether the device can overwrite the input where it lies.
bool runs_in_place(const Engine::State& engine, const Workload& whole, const HostArrays& arrays) {
  return whole.suits_one_buffer && whole.input == whole.output && !whole.input.planar &&
         arrays.in.front().data() == arrays.out.front().data() &&
         usable_directly(engine, arrays.in.front(), whole.input);
}

/// A call that gives the device the whole of both arrays.
class WholeCall {
 public:
  WholeCall(const Engine::State& engine, const Workload& whole, const HostArrays& arrays,
            Berth& berth)
      : engine_(engine), whole_(whole), arrays_(arrays), berth_(berth) {}

  void run(const HostWork& work) {
    PlaneBuffers sources;
    PlaneBuffers targets;
    for (const auto plane : arrays_.out) targets.push_back(stage_output(plane, targets.size()));
    if (runs_in_place(engine_, whole_, arrays_)) {
      sources = targets;
    } else {
      for (const auto plane : arrays_.in) sources.push_back(stage_input(plane, sources.size()));
    }
    const Event done = work.whole(joined(sources), joined(targets));
    for (std::size_t i = 0; i < targets.size(); ++i) fetch(arrays_.out[i], targets[i], done);
    berth_.trim();
  }

 private:
  [[nodiscard]] bool is_cpu() const { return engine_.device.kind == DeviceKind::cpu; }

  cl_mem wrap(std::string_view name, std::span<const std::byte> plane, cl_mem_flags access) {
    return wrapped_
        .emplace_back(
            engine_.allocate(name, plane.size(), access | CL_MEM_USE_HOST_PTR, plane.data()))
        .get();
  }

  cl_mem stage_input(std::span<const std::byte> plane, std::size_t number) {
    if (usable_directly(engine_, plane, whole_.input) && !arrays_.is_overwritten(plane))
      return wrap("in", plane, CL_MEM_READ_ONLY);
    cl_mem buffer = berth_.buffer(engine_, Berth::in, number, plane.size());
    send(plane, buffer);
    return buffer;
  }

  cl_mem stage_output(std::span<const std::byte> plane, std::size_t number) {
    if (usable_directly(engine_, plane, whole_.output))
      return wrap("out", plane, CL_MEM_READ_WRITE);
    cl_mem buffer = berth_.buffer(engine_, Berth::out, number, plane.size());
    // The whole extent is copied back, so its gaps must hold what they hold on the host.
    if (whole_.output.has_gaps) send(plane, buffer);
    return buffer;
  }

  void send(std::span<const std::byte> plane, cl_mem buffer) const {
    if (!is_cpu() && plane.size() > small_plane_bytes)
      return upload(engine_, plane.data(), Region(plane.size()), buffer, transfer_threads());
    Chain chain(engine_.queue, {}, false);
    chain.enqueue("copy to the device", clEnqueueWriteBuffer, buffer, CL_TRUE, 0, plane.size(),
                  plane.data());
    std::move(chain).close().wait();  // There is an event only if the queue runs out of order.
  }

  void fetch(std::span<std::byte> plane, cl_mem buffer, const Event& done) const {
    if (!is_cpu() && plane.size() > small_plane_bytes) {
      done.wait();
      return download(engine_, plane.data(), Region(plane.size()), buffer, transfer_threads());
    }
    // OpenCL allows a wrapped buffer to be read into its own memory, which then needs no copy.
    Chain(engine_.queue, {done}, false)
        .enqueue("copy from the device", clEnqueueReadBuffer, buffer, CL_TRUE, 0, plane.size(),
                 plane.data());
  }

  const Engine::State& engine_;
  const Workload& whole_;
  const HostArrays& arrays_;
  Berth& berth_;
  boost::container::static_vector<compute::buffer, 4> wrapped_;
};

bool should_stream(const Engine::State& engine, const Division& division, const HostArrays& arrays,
                   const HostWork& work) {
  if (!division.fits) return true;
  if (!work.chunk || division.chunks() == 1 || chunks_interfere(division, arrays)) return false;
  if (runs_in_place(engine, division.whole, arrays)) return false;
  // Otherwise a CPU needs a copy only of an input that it overwrites.
  return engine.device.kind != DeviceKind::cpu || arrays.is_overwritten(arrays.in.front());
}

}  // namespace

void run_on_host_arrays(const Engine::State& engine, const Division& division, HostInput in,
                        HostOutput out, const HostWork& work) {
  const Workload& whole = division.whole;
  split_shared_range(whole, in, out);
  check_host_array("in", in, whole.input);
  check_host_array("out", as_input(out), whole.output);
  const HostArrays arrays{planes_of(in, whole.input), planes_of(out, whole.output)};
  try {
    if (should_stream(engine, division, arrays, work))
      return stream(engine, division, arrays, work.chunk);
    engine.berths.lend([&](Berth& berth) { WholeCall(engine, whole, arrays, berth).run(work); });
  } catch (const DeviceError&) {
    clFinish(engine.queue);  // No pass may touch the caller's memory after the call has ended.
    throw;
  }
}

}  // namespace papilio::detail
