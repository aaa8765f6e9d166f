#include "factors/settings.hpp"

#include <fmt/format.h>

#include <papilio/error.hpp>

#include "factors/geometry.hpp"
#include "factors/record.hpp"

namespace papilio::detail {
namespace {

std::size_t printable(std::size_t count) { return count; }
std::string_view printable(Stride stride) { return word_for(stride); }

/// A setting that several sources may state.
template <typename Value>
class Setting {
 public:
  Setting(const char* name, std::optional<Value> recorded) : name_(name), value_(recorded) {}

  Setting& stated(std::optional<Value> value, const char* source) {
    if (!value) return *this;
    if (value_ && *value_ != *value) {
      throw InvalidArgument(fmt::format("{} is {} {}, but {} {}", name_, printable(*value_),
                                        source_, printable(*value), source));
    }
    value_ = value;
    source_ = source;
    return *this;
  }

  /// The value, after the caller's option is stated too.
  std::optional<Value> given(std::optional<Value> value) {
    return stated(value, "in this call").value_;
  }

 private:
  const char* name_;
  std::optional<Value> value_;
  const char* source_ = "in the file's settings";
};

void check_twiddle(const Butterfly& layer, const io::Shape& shape) {
  const Geometry geometry(layer);
  if (twiddle_shape(layer) == shape) return;
  const std::size_t width = 2 * shape[3];
  throw InvalidArgument(fmt::format(
      "the twiddle has the shape {}, but a layer from {} values to {}{} needs {}{}",
      io::to_tuple(shape), layer.in_size, geometry.out_size,
      layer.groups > 1 ? fmt::format(" in each of {} groups", layer.groups) : "",
      io::to_tuple(twiddle_shape(layer)),
      geometry.width < width
          ? fmt::format("; to pad them with zeros, set LoadOptions::width (--width) to {}", width)
          : ""));
}

}  // namespace

Butterfly reconcile(const std::optional<Butterfly>& recorded, const StateShapes& shapes,
                    const LoadOptions& options) {
  Butterfly layer = recorded.value_or(Butterfly{});
  const auto if_recorded = [&](auto value) {
    return recorded ? std::optional(value) : std::nullopt;
  };
  Setting out_size("out_size", layer.out_size);
  Setting groups("groups", if_recorded(layer.groups));
  if (shapes.bias) {
    out_size.stated(shapes.bias->back(), "by the bias");
    groups.stated(shapes.bias->size() == 2 ? shapes.bias->front() : 1, "by the bias");
  }
  const std::size_t width = 2 * shapes.twiddle[3];
  layer.blocks = shapes.twiddle[1];
  layer.complex = shapes.complex;
  layer.bias = shapes.bias.has_value();
  layer.width = Setting("width", layer.width).given(options.width);
  layer.groups = groups.given(options.groups).value_or(1);
  layer.in_size = Setting("in_size", if_recorded(layer.in_size))
                      .stated(shapes.input_permutation, "by the permutation")
                      .given(options.in_size)
                      .value_or(width);
  if (layer.groups == 0 || shapes.twiddle[0] % layer.groups != 0) {
    throw InvalidArgument(fmt::format("the twiddle's {} stacks do not divide into {} groups",
                                      shapes.twiddle[0], layer.groups));
  }
  layer.out_size = out_size.stated(shapes.output_permutation, "by the permutation")
                       .given(options.out_size)
                       .value_or(shapes.twiddle[0] / layer.groups * width);
  check_twiddle(layer, shapes.twiddle);
  layer.width = width;

  const auto stride = Setting("stride", if_recorded(layer.stride)).given(options.stride);
  if (!stride) {
    throw InvalidArgument(
        "the file does not record the stride, and the wrong one gives wrong numbers: set "
        "LoadOptions::stride (--stride) to increasing or decreasing, as increasing_stride was");
  }
  layer.stride = *stride;
  return layer;
}

}  // namespace papilio::detail
