// papilio_write_kernels DEVICE FOLDER writes the kernels that papilio would give a device that is
// not here, one to a file. It calls no OpenCL.

#include <map>

#include <fmt/os.h>

#include "codegen/descent.hpp"
#include "devices/specimens.hpp"
#include "monarch/steps.hpp"
#include "plan/planner.hpp"

namespace papilio::test {
namespace {

using detail::Kernel;
using detail::Request;
using Kernels = std::vector<Kernel>;

DeviceLimits limits_of(const std::string& device) {
  const std::map<std::string, DeviceLimits> known{
      {"amd", {.local_bytes = 64 << 10, .max_group_size = 256, .compute_units = 60, .fp64 = true}},
      {"arc", {.local_bytes = 64 << 10, .max_group_size = 1024, .compute_units = 512}},
      {"mobile", {.local_bytes = 32 << 10, .max_group_size = 256, .compute_units = 8}},
      {"arm", {.local_bytes = 1 << 20, .compute_units = 8, .vector_bytes = 16}}};
  return known.at(device);
}

template <typename Problem>
Kernels kernels_of(const Problem& problem, const Request& request) {
  return generate(detail::make_schedule(problem, request), request.limits);
}

Kernels kernels_of(const Monarch& problem, const Request& request) {
  namespace monarch = detail::monarch;
  Kernels kernels;
  for (const monarch::Step& step :
       plan_steps(monarch::Geometry(problem), request.direction, request.limits).list) {
    if (const auto* call = std::get_if<monarch::KernelCall>(&step.work))
      kernels.push_back(call->kernel);
  }
  return kernels;
}

/// Only these fill a real device's local memory and work-groups.
std::vector<Specimen> full_sized(Scalar widest) {
  return {{"full-tile", Fft{.shape = {1000, 4096}}},
          {"full-passes", Fft{.shape = {4, 1 << 20}, .scalar = widest}},
          {"full-layer", Butterfly{.batch = 4096, .in_size = 1024}}};
}

void write_kernels(DeviceLimits limits, const std::string& folder) {
  const auto write = [&](std::string_view name, const std::string& source) {
    // A file is named after its text, so that one that recurs is compiled once.
    fmt::output_file(fmt::format("{}/{}-{:x}.cl", folder, name, std::hash<std::string>()(source)))
        .print("{}", source);
  };
  const auto write_all = [&](const Specimen& specimen, Request request) {
    request.tuning = specimen.tuning;
    const auto plan = [&](const auto& problem) { return kernels_of(problem, request); };
    for (const Kernel& kernel : std::visit(plan, specimen.problem))
      write(specimen.name, kernel.source);
  };

  const Scalar widest = limits.fp64 ? Scalar::f64 : Scalar::f32;
  for (const std::vector<Specimen>& list : {specimens(widest), full_sized(widest)}) {
    for (const Specimen& specimen : list) {
      for (const Direction direction : {Direction::forward, Direction::inverse})
        write_all(specimen, {.limits = limits, .direction = direction});
    }
  }

  const Hook halve{"float2 halve(float2 z, ulong index) { return z / 2; }", "halve"};
  write_all({"hooks", Fft{.shape = {5, 64}}},
            {.limits = limits, .hooks = std::make_shared<Hooks>(Hooks{.load = halve})});
  write("optimizer", generate(detail::Descent{widest, 1000, 2}, limits).source);
  write("embedded", embed(Fft{.shape = {256}}, limits, {.name = "f"}).source +
                        "__kernel void call(__local float2* array) { f(array); }\n");
  limits.shared_cache_bytes = 1 << 20;
  write_all(relay_specimen(), {.limits = limits});
}

}  // namespace
}  // namespace papilio::test

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv, argv + argc);
  papilio::test::write_kernels(papilio::test::limits_of(arguments.at(1)), arguments.at(2));
} catch (const std::exception& error) {
  fmt::print(stderr, "papilio_write_kernels DEVICE FOLDER: {}\n", error.what());
  return 2;
}
