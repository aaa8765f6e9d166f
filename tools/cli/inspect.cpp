#include "cli/inspect.hpp"

#include <fmt/format.h>
#include <papilio/papilio.hpp>

#include "bench/json.hpp"
#include "bench/operations.hpp"
#include "io/output_file.hpp"
#include "io/printable.hpp"

namespace papilio::tools {

void run_devices(const std::string& device_selector, const DevicesOptions& options) {
  if (options.json) check_destination(*options.json);
  const std::vector<Device> all = devices();
  const Device selected = find_device(device_selector);
  for (std::size_t index = 0; const Device& device : all) {
    fmt::print("{} {}  {}\n", device.id == selected.id ? '*' : ' ', index++,
               printable(device.name));
    fmt::print("     {}, {} compute units, {:.1f} GiB, {} KiB of local memory, {}\n",
               kind_name(device.kind), device.limits.compute_units,
               static_cast<double>(device.memory_bytes) / (1 << 30),
               device.limits.local_bytes >> 10, device.limits.fp64 ? "f32 and f64" : "f32 only");
    fmt::print("     {}, driver {}\n", printable(device.platform), printable(device.driver));
  }
  if (options.json) write_file(*options.json, {format_json(all, selected)});
}

void run_explain(const std::string& device_selector, const ExplainOptions& options) {
  Case work = parse_case(options.case_name);
  if (work.in_place) throw InvalidArgument("explain shows plans out of place: leave out in-place");
  const Engine engine(find_device(device_selector));
  fill_batch(work, engine.device());
  const BoundPlan bound = work.operation->plan(engine, work, work.operation->weights(work));
  const auto show = [&](Direction direction) {
    const auto text = [&](const auto& plan) {
      return options.source ? plan.source(direction) : plan.explain(direction);
    };
    fmt::print("{}", std::visit(text, bound.plan));
  };
  if (!options.source)
    fmt::print("{}, batch {}, on {}\n", work.name, work.batch, printable(engine.device().name));
  if (work.operation->family == Family::step) show(Direction::forward);
  show(bound.direction);
}

}  // namespace papilio::tools
