#include "bench/json.hpp"

namespace papilio::tools {

std::string dump(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string_view kind_name(DeviceKind kind) {
  if (kind == DeviceKind::gpu) return "gpu";
  return kind == DeviceKind::cpu ? "cpu" : "other";
}

std::string format_json(const Report& report) {
  Json measured = Json::array();
  Json failed = Json::array();
  for (const auto& [work, results] : report.cases) {
    for (const auto& [library, figures, failure] : results) {
      if (!figures) {
        failed.push_back({{"case", work.name}, {"library", library.name}, {"reason", failure}});
        continue;
      }
      measured.push_back({{"case", work.name},
                          {"library", library.name},
                          {"batch", figures->batch},
                          {"seconds", figures->seconds},
                          {"copy_seconds", figures->copy_seconds},
                          {"error", figures->error},
                          {"plan_seconds", figures->plan_seconds},
                          {"passes", figures->passes ? Json(*figures->passes) : Json()}});
    }
  }
  return dump({{"device", report.device.name},
               {"tuned", report.tuned},
               {"results", measured},
               {"failures", failed}});
}

std::string format_json(const std::vector<Device>& devices, const Device& selected) {
  Json list = Json::array();
  for (const Device& device : devices) {
    list.push_back({{"index", list.size()},
                    {"selected", device.id == selected.id},
                    {"name", device.name},
                    {"kind", kind_name(device.kind)},
                    {"platform", device.platform},
                    {"driver", device.driver},
                    {"compute_units", device.limits.compute_units},
                    {"memory_bytes", device.memory_bytes},
                    {"max_allocation_bytes", device.limits.max_allocation_bytes},
                    {"local_bytes", device.limits.local_bytes},
                    {"max_group_size", device.limits.max_group_size},
                    {"fp64", device.limits.fp64}});
  }
  return dump({{"devices", list}});
}

}  // namespace papilio::tools
