#include "monarch/arguments.hpp"

#include <string_view>

namespace papilio::detail::monarch {
namespace {

std::string_view name_of(Role role) {
  constexpr std::array names{"in",
                             "out",
                             "weights.first",
                             "weights.second",
                             "weights.bias",
                             "grad_out",
                             "gradients.input",
                             "gradients.first",
                             "gradients.second",
                             "gradients.bias",
                             "scratch"};
  return names.at(static_cast<std::size_t>(role));
}

/// A call writes its rows last, when it has no more use for the rows that it was given.
bool may_replace(Role written, Role read) {
  return (written == Role::out || written == Role::grad_input) &&
         (read == Role::in || read == Role::grad_out);
}

}  // namespace

Extent extent_of(const Geometry& layer, Role role) {
  using enum Role;
  if (role == in || role == grad_input) return {layer.type, layer.batch * layer.in_size};
  if (role == out || role == grad_out) return {layer.type, layer.batch * layer.out_size};
  if (role == first || role == grad_first) return {layer.type, layer.first.elements()};
  if (role == second || role == grad_second) return {layer.type, layer.second.elements()};
  if (layer.bias) return {layer.type, layer.out_size};
  throw InvalidArgument(
      fmt::format("{} was given to a layer without a bias: plan with .bias = true", name_of(role)));
}

void Arguments::read(Role role, Buffer buffer) { add(role, buffer).require_readable(); }

void Arguments::write(Role role, Buffer buffer) {
  add(role, buffer).require_writable();
  require_apart(role);
}

void Arguments::borrow(Scratch scratch, std::size_t bytes) {
  add(Role::scratch, {scratch, bytes, engine_.context}, bytes);
  require_apart(Role::scratch);
}

Address Arguments::locate(Place place) const {
  const Address& array = addresses_.at(index_of(place.array));
  return {array.memory, array.first_byte + place.offset * layer_.type.bytes()};
}

const BufferArgument& Arguments::add(Role role, Buffer buffer) {
  const Extent extent = extent_of(layer_, role);
  return add(role, {name_of(role), buffer, extent, engine_.context}, extent.bytes());
}

const BufferArgument& Arguments::add(Role role, const BufferArgument& array, std::size_t bytes) {
  const std::size_t end = (array.address().first_byte + bytes) / layer_.type.bytes();
  if (end > most_elements) {
    throw InvalidArgument(fmt::format(
        "{} ends at element {} of its buffer, but CLBlast can address only {}: pass a sub-buffer",
        name_of(role), end, most_elements));
  }
  addresses_.at(index_of(role)) = array.address();
  return checked_.at(index_of(role)).emplace(array);
}

void Arguments::require_apart(Role written) const {
  const BufferArgument& result = checked_.at(index_of(written)).value();
  for (std::size_t index = 0; index < role_count; ++index) {
    const auto& other = checked_.at(index);
    if (!other || index == index_of(written)) continue;
    if (may_replace(written, static_cast<Role>(index)) && result.starts_with(*other)) continue;
    other->require_apart_from(result);
  }
}

}  // namespace papilio::detail::monarch
