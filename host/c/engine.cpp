#include "c/handles.hpp"

using namespace papilio;
using namespace papilio::c;

namespace {

constexpr auto kind_of = choices<DeviceKind>(DeviceKind::gpu, DeviceKind::cpu, DeviceKind::other);

papilio_device view_of_device(const Device& device) {
  return {.id = device.id,
          .kind = kind_of.constant_of(device.kind),
          .name = device.name.c_str(),
          .platform = device.platform.c_str(),
          .driver = device.driver.c_str(),
          .memory_bytes = device.memory_bytes,
          .limits = view_of(device.limits),
          .reserved = {}};
}

Cache cache_of(const papilio_cache& given) {
  Cache cache{.max_bytes = given.disabled ? 0 : unless_zero(given.max_bytes)};
  if (given.folder != nullptr) cache.folder = given.folder;
  if (given.winners != nullptr) cache.winners = given.winners;
  return cache;
}

Engine open_engine(const papilio_engine_options& given) {
  const Cache cache = cache_of(given.cache);
  const auto limits = [&] { return to_cpp(known("limits", given.limits)); };
  if (given.queue == nullptr) {
    Device device = find_device(text(given.device));
    if (given.limits != nullptr) device.limits = limits();
    return Engine(device, cache);
  }
  if (given.device != nullptr) {
    throw InvalidArgument("options has both a queue and a device: a queue brings its own");
  }
  return given.limits != nullptr ? Engine(given.queue, limits(), cache)
                                 : Engine(given.queue, cache);
}

}  // namespace

papilio_status papilio_devices(papilio_device** devices, size_t* count, papilio_error** error) {
  return produce("devices", devices, error, [&] {
    size_t& found = required("count", count);
    const auto all = std::make_shared<const std::vector<Device>>(papilio::devices());
    std::vector<papilio_device> views(all->size());
    std::ranges::transform(*all, views.begin(), view_of_device);
    auto* const given = give_array<papilio_device>(views, all);
    found = views.size();
    return given;
  });
}

papilio_status papilio_find_device(const char* selector, papilio_device** device,
                                   papilio_error** error) {
  return produce("device", device, error,
                 [&] { return give_view(find_device(text(selector)), view_of_device); });
}

papilio_status papilio_engine_create(const papilio_engine_options* options, papilio_engine** engine,
                                     papilio_error** error) {
  return produce("engine", engine, error, [&] {
    const Engine opened = open_engine(known_or_zeros("options", options));
    return new papilio_engine{opened, view_of_device(opened.device())};
  });
}

void papilio_engine_destroy(papilio_engine* engine) { delete engine; }

const papilio_device* papilio_engine_device(const papilio_engine* engine) {
  return engine != nullptr ? &engine->device : nullptr;
}

cl_context papilio_engine_context(const papilio_engine* engine) {
  return engine != nullptr ? engine->engine.context() : nullptr;
}

cl_command_queue papilio_engine_queue(const papilio_engine* engine) {
  return engine != nullptr ? engine->engine.queue() : nullptr;
}
