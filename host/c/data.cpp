#include "c/data.hpp"

namespace papilio::c {
namespace {

template <typename Byte, typename Array>
HostArray<Byte> host_array(std::string_view name, const Array& given) {
  const ElementType type = type_of(fmt::format("{}.type", name), given.type);
  const auto plane = [&](auto* first) {
    return items(name, static_cast<Byte*>(first), given.count, type.bytes());
  };
  HostArray<Byte> array(plane(given.data), type);
  if (given.imaginary_data != nullptr) array.imaginary_bytes = plane(given.imaginary_data);
  return array;
}

void share(cl_event event, cl_event* target) {
  if (target == nullptr) return;
  // This fails only for what is no event.
  clRetainEvent(event);
  *target = event;
}

}  // namespace

ElementType type_of(std::string_view name, papilio_type type) {
  detail::check_range(name, type, PAPILIO_F32, PAPILIO_COMPLEX_BF16);
  return {scalar_of(name, type % PAPILIO_COMPLEX_F32), type >= PAPILIO_COMPLEX_F32};
}

HostInput to_cpp(std::string_view name, const papilio_host_input& array) {
  return host_array<const std::byte>(name, array);
}

HostOutput to_cpp(std::string_view name, const papilio_host_output& array) {
  return host_array<std::byte>(name, array);
}

void hand_over(const Event& event, const papilio_call& call) {
  share(event.first(), call.first_event);
  share(event.last(), call.event);
}

}  // namespace papilio::c
