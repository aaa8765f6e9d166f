#include <papilio/device.hpp>

#include <algorithm>
#include <charconv>
#include <locale>
#include <optional>
#include <tuple>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/compute/system.hpp>

#include "runtime/capabilities.hpp"
#include "runtime/driver.hpp"
#include "runtime/environment.hpp"

namespace papilio {
namespace {

/// A GPU before a CPU, a card before an integrated GPU, and then the most memory.
auto merit(const Device& device) {
  const bool integrated = detail::attempt("describe a device", [&] {
    return boost::compute::device(device.id).get_info<bool>(CL_DEVICE_HOST_UNIFIED_MEMORY);
  });
  return std::tuple(device.kind == DeviceKind::gpu, device.kind == DeviceKind::cpu, !integrated,
                    device.memory_bytes);
}

std::optional<DeviceKind> kind_named(std::string_view selector) {
  if (selector == "gpu") return DeviceKind::gpu;
  if (selector == "cpu") return DeviceKind::cpu;
  return std::nullopt;
}

/// Longer numbers, such as "4090", are parts of names.
std::optional<std::size_t> index_named(std::string_view selector) {
  constexpr std::size_t max_digits = 2;
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(selector.begin(), selector.end(), index);
  if (error != std::errc{} || end != selector.end() || selector.size() > max_digits) {
    return std::nullopt;
  }
  return index;
}

bool selects(std::string_view selector, const Device& device, std::size_t index) {
  if (const auto kind = kind_named(selector)) return device.kind == *kind;
  if (const auto wanted = index_named(selector)) return index == *wanted;
  return boost::algorithm::icontains(device.name, selector, std::locale::classic());
}

}  // namespace

std::vector<Device> devices() {
  const auto platforms = boost::compute::system::platforms();
  std::vector<Device> found;
  detail::attempt("list the devices", [&] {
    for (const auto& platform : platforms) {
      for (const auto& device : platform.devices()) {
        found.push_back(detail::describe_device(device.id()));
      }
    }
  });
  if (found.empty()) {
    throw Unsupported(fmt::format(
        "{}: install your GPU's OpenCL driver, or PoCL (pocl-opencl-icd) to run on the CPU",
        platforms.empty() ? "no OpenCL platform was found" : "no OpenCL platform has a device"));
  }
  return found;
}

Device find_device(std::string_view selector) {
  if (selector.empty()) selector = detail::environment("PAPILIO_DEVICE");

  const std::vector<Device> all = devices();
  std::vector<Device> selected;
  std::string choices;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (selects(selector, all[index], index)) selected.push_back(all[index]);
    choices += fmt::format("\n  {}: {}", index, all[index].name);
  }
  if (!selected.empty()) return std::ranges::max(selected, {}, merit);

  const std::string message =
      fmt::format("no device matches '{}'; give an index or part of a name:{}", selector, choices);
  if (kind_named(selector)) throw Unsupported(message);
  throw InvalidArgument(message);
}

}  // namespace papilio
